// The examples in a Markdown page: finding them, vetting them, and matching their output.
//
// In a ```console block, a line that starts with "$ " is a command, which a backslash continues.
// The lines up to the next command are its output. There "..." stands for any text, and white
// space between JSON tokens is ignored.

const filters = ["echo", "printf", "head", "tail", "grep", "sort", "wc"];

/** The commands that use curl or fewest, as {line, command, output}. */
export function findExamples(markdown) {
  const examples = [];
  let inConsole = false;
  let current = null;
  markdown.split("\n").forEach((indented, index) => {
    const line = indented.trim();
    if (line.startsWith("```")) {
      inConsole = line === "```console";
      current = null;
    } else if (current?.command.endsWith("\\")) {
      current.command += `\n${line}`;
    } else if (inConsole && line.startsWith("$ ")) {
      current = { line: index + 1, command: line.slice(2), output: "" };
      examples.push(current);
    } else if (current) {
      current.output += `${line}\n`;
    }
  });
  return examples.filter(({ command }) => /(^|\|[\s\\]*)(curl|fewest)\s/.test(command));
}

/** Why the command may not be run, if it may not. Only a plain pipeline to the test server may. */
export function findUnsafeReason(command) {
  const unquoted = command
    .replaceAll("\\\n", " ")
    .replace(/'[^']*'|"(\\.|[^"\\$`])*"/g, (quoted) => quoted.replace(/[^\w:/.-]/g, "_"));
  if (/[;&$`>()]/.test(unquoted)) return "it is more than a pipeline";
  for (const stage of unquoted.split("|")) {
    const [name, ...words] = stage.trim().split(/\s+/);
    if (name === "curl") {
      if (!words.some((word) => /^_?(http:\/\/)?localhost:8080(\/|_?$)/.test(word)))
        return "curl may only call localhost:8080";
    } else if (name === "fewest") {
      if (words[0] === "serve" || words.some((word) => /^--(host|port)/.test(word)))
        return "fewest may not start or choose a server";
    } else if (!filters.includes(name)) {
      return `${name} is not one of curl, fewest, ${filters.join(", ")}`;
    }
  }
  return undefined;
}

const escapePattern = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

function makeTokenPattern(token) {
  if (token.trim() === "...") return "[^]*?";
  if (token.startsWith('"')) return token.split("...").map(escapePattern).join("[^]*?");
  if (/^\s+$/.test(token)) return token.includes("\n") ? "[ \\t\\r]*\\n\\s*" : "[ \\t]+";
  return /^[{}[\],:]$/.test(token.trim())
    ? `\\s*${escapePattern(token.trim())}\\s*`
    : escapePattern(token);
}

export function matchesOutput(expected, actual) {
  const tokens = expected.trim().match(/\s*(\.\.\.|[{}[\],:])\s*|"(\\.|[^"\\\n])*"|\s+|./g) ?? [];
  return new RegExp(`^${tokens.map(makeTokenPattern).join("")}$`).test(actual.trim());
}
