// Collects one section's figures and checks them against their targets.
//
// Everything is printed. A row or table with `publish: true` is a figure that a user would act on,
// and `--write` also copies it to docs/performance.md.
import { formatInteger, formatNumber, formatTable } from "./format.js";

export class Report {
  #rows = [];
  #tables = [];

  /** The `[label, ratio]` pairs of docs/speed.svg. Only one section may add any. */
  bars = [];

  /** Adds a figure that has no target. `result` and `detail` are text. */
  addFigure({ label, result, detail = "", publish = false }) {
    this.#rows.push({ label, result, detail, publish, target: "", isMet: true });
  }

  /** Adds the number `value`, which must be at least `minimum` and at most `maximum`, if given. */
  checkTarget({ label, value, minimum, maximum, unit = "", detail = "", publish = false }) {
    const bounds = Object.entries({ "≥": minimum, "≤": maximum })
      .filter(([, bound]) => bound !== undefined)
      .map(([sign, bound]) => `${sign} ${formatInteger(bound)}${unit}`);
    this.#rows.push({
      label,
      result: `${formatNumber(value)}${unit}`,
      detail,
      publish,
      target: bounds.join(", "),
      isMet: value >= (minimum ?? -Infinity) && value <= (maximum ?? Infinity),
    });
  }

  addTable({ header, rows, publish = false }) {
    this.#tables.push({ text: formatTable(header, rows), publish });
  }

  listMisses() {
    return this.#rows.filter((row) => !row.isMet).map((row) => row.label);
  }

  hasPublishedFigures() {
    return [...this.#rows, ...this.#tables].some((entry) => entry.publish);
  }

  formatAll() {
    const rows = this.#rows.map(({ label, result, detail, target, isMet }) => [
      label,
      result,
      detail,
      isMet ? target : `${target}: **missed**`,
    ]);
    return joinTables(["What", "Result", "Measured", "Target"], rows, this.#tables);
  }

  formatPublished() {
    const isPublished = (entry) => entry.publish;
    const rows = this.#rows.filter(isPublished).map((row) => [row.label, row.result, row.detail]);
    return joinTables(["What", "Result", "Measured"], rows, this.#tables.filter(isPublished));
  }
}

function joinTables(header, rows, tables) {
  const texts = tables.map((table) => table.text);
  return (rows.length ? [formatTable(header, rows), ...texts] : texts).join("\n\n");
}
