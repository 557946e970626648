// The benchmark's command line. Run it through scripts/bench; docs/performance.md has the method.
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { drawChart } from "./lib/chart.js";
import { formatTime } from "./lib/format.js";
import { buildPreviousRelease } from "./lib/previous-release.js";
import { Report } from "./lib/report.js";
import { getTime } from "./lib/statistics.js";

const allSections = globSync(`${import.meta.dirname}/sections/*.js`)
  .map((path) => basename(path, ".js"))
  .sort();

const usage = `Usage: scripts/bench [OPTION]... [SECTION]...
Runs the sections (by default, all), and exits with 1 if a target is missed.

Sections: ${allSections.join(" ")}

  --seed N               the seed of the boards (default: from the clock)
  --scale FACTOR         multiplies the counts and durations; below 1, no target is enforced
  --write                writes the main figures to docs/performance.md and docs/speed.svg
  --previous PROGRAM     the release to compare with (default: builds 1.0.0 from git history)
  --triangle PROGRAM     a baseline that reads the triangle judge's format
  --cards PROGRAM        a baseline that reads the card judge's format
  --solvitaire PROGRAM   Solvitaire, as a baseline for Montana`;

function exitWithUsageError(message) {
  console.error(`${message}\n\n${usage}`);
  process.exit(2);
}

function parseCommandLine() {
  const programOptions = ["previous", "triangle", "cards", "solvitaire"];
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        ...Object.fromEntries(programOptions.map((name) => [name, { type: "string" }])),
        seed: { type: "string", default: `${Date.now() % 1e6}` },
        scale: { type: "string", default: "1" },
        write: { type: "boolean" },
        help: { type: "boolean" },
      },
    });
    for (const name of programOptions) values[name] &&= resolve(values[name]);
    return { options: values, sections: positionals.length ? positionals : allSections };
  } catch (error) {
    return exitWithUsageError(error.message);
  }
}

const getDocsPath = (name) => new URL(`../../docs/${name}`, import.meta.url);

/** Replaces the text between `<!-- section -->` and `<!-- end -->` in docs/performance.md. */
function writeFigures(section, text) {
  const path = getDocsPath("performance.md");
  const page = readFileSync(path, "utf8");
  const block = new RegExp(`(<!-- ${section} -->\n)[^]*?(<!-- end -->)`);
  if (!block.test(page)) throw new Error(`docs/performance.md has no marker <!-- ${section} -->`);
  writeFileSync(
    path,
    page.replace(block, (_, start, end) => `${start}${text}\n${end}`),
  );
}

const { options, sections } = parseCommandLine();
const scale = Number(options.scale);
if (options.help) {
  console.log(usage);
  process.exit(0);
}
for (const name of sections)
  if (!allSections.includes(name)) exitWithUsageError(`"${name}" is not a section`);
if (!/^\d+$/.test(options.seed)) exitWithUsageError(`--seed ${options.seed} is not an integer`);
if (!(scale > 0)) exitWithUsageError(`--scale ${options.scale} is not a positive number`);
if (options.write && scale < 1) exitWithUsageError("--write needs a --scale of at least 1");

const failures = [];
for (const name of sections) {
  const report = new Report();
  const start = getTime();
  const { measureSection } = await import(`./sections/${name}.js`);
  try {
    await measureSection({
      report,
      seed: Number(options.seed),
      scale,
      scaleCount: (count) => Math.ceil(count * scale),
      baselines: options,
      getPreviousProgram: () => (options.previous ??= buildPreviousRelease()),
    });
    if (options.write && report.hasPublishedFigures()) {
      const command = `scripts/bench ${name} --seed ${options.seed}${scale > 1 ? ` --scale ${scale}` : ""}`;
      const machine = `${availableParallelism()} cores of ${cpus()[0].model}`;
      writeFigures(name, `${report.formatPublished()}\n\n\`${command}\` on ${machine}.`);
    }
    if (options.write && report.bars.length)
      writeFileSync(getDocsPath("speed.svg"), drawChart(report.bars));
  } catch (error) {
    console.error(error);
    failures.push(`${name}: did not finish: ${error.message}`);
  }
  const duration = formatTime(getTime() - start);
  console.log(`\n## ${name} (--seed ${options.seed}, ${duration})\n\n${report.formatAll()}`);
  if (scale >= 1) failures.push(...report.listMisses().map((label) => `${name}: missed: ${label}`));
}
if (failures.length) console.error(`\n${failures.join("\n")}`);
process.exit(failures.length ? 1 : 0);
