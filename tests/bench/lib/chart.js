// Draws how many times less CPU fewest takes than the baselines, on a logarithmic scale.
import { formatNumber } from "./format.js";

const [width, left, decadeWidth, rowHeight, top] = [720, 250, 115, 34, 44];

export function drawChart(bars) {
  const bottom = top + bars.length * rowHeight;
  const grid = [0, 1, 2, 3].map((power) => {
    const x = left + power * decadeWidth;
    return `<path d="M${x} ${top - 6}V${bottom}" stroke="#d0d7de"/>
<text x="${x}" y="${bottom + 18}" text-anchor="middle" fill="#57606a">${formatNumber(10 ** power)}×</text>`;
  });
  const rows = bars.map(([label, ratio], row) => {
    const y = top + row * rowHeight;
    const length = Math.round(Math.max(0, Math.log10(ratio)) * decadeWidth);
    return `<text x="${left - 12}" y="${y + 17}" text-anchor="end">${label}</text>
<rect x="${left}" y="${y}" width="${length}" height="24" rx="3" fill="#1f5fd0"/>
<text x="${left + length + 8}" y="${y + 17}" font-weight="bold">${formatNumber(ratio)}×</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${bottom + 30}" width="${width}" font-family="sans-serif" font-size="14" fill="#1f2328">
<rect width="100%" height="100%" rx="8" fill="#fff"/>
<text x="16" y="24" font-weight="bold">Times less CPU than the contest programs, start-up included</text>
${[...grid, ...rows].join("\n")}
</svg>
`;
}
