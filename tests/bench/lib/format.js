// Formats figures as Markdown.

export const formatNumber = (value, digitCount = 3) =>
  value.toLocaleString("en", { maximumSignificantDigits: digitCount });

export const formatInteger = (value) => value.toLocaleString("en");

export function formatTime(seconds) {
  const units = Object.entries({ s: 1, ms: 1e-3, µs: 1e-6 });
  const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? ["ns", 1e-9];
  return `${formatNumber(seconds / size)} ${unit}`;
}

export const MEBIBYTE = 2 ** 20;

export const formatMemory = (bytes) => `${formatNumber(bytes / MEBIBYTE)} MiB`;

export const formatTable = (header, rows) =>
  [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
