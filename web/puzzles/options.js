// Options that several puzzles have. The link and the settings form both derive from these tables.

/**
 * @typedef {object} Option
 * @property {string} name Its field in the link.
 * @property {string} [label] Absent if it is not in the settings form.
 * @property {[value: string, label: string][]} [choices] Absent for a boolean, "0" or "1".
 * @property {string} defaultValue
 */

/** @type {Option[]} */
export const searchOptions = [
  { name: "hints", defaultValue: "0" },
  {
    name: "max_steps",
    label: "Move limit",
    choices: [
      ["none", "None"],
      ["10", "10"],
      ["20", "20"],
      ["40", "40"],
      ["100", "100"],
    ],
    defaultValue: "none",
  },
  {
    name: "timeout_ms",
    label: "Time limit",
    choices: [
      ["1", "1 ms"],
      ["100", "100 ms"],
      ["1000", "1 s"],
      ["10000", "10 s"],
      ["60000", "60 s"],
    ],
    defaultValue: "10000",
  },
];

/** @type {Option[]} */
export const redealOptions = [
  {
    name: "redeals",
    label: "Redeals",
    choices: [
      ["0", "None"],
      ["1", "1"],
      ["2", "2"],
      ["3", "3"],
    ],
    defaultValue: "2",
  },
  {
    name: "gaps",
    label: "Gaps after a redeal",
    choices: [
      ["after_sequence", "After each run"],
      ["random", "Anywhere"],
    ],
    defaultValue: "after_sequence",
  },
];
