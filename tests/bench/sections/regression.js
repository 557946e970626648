// Everything that the previous release could do, side by side with it.
import { program } from "../../support/server.js";
import {
  anyTriangles,
  fullDeals,
  generateTypicalBoards,
  sampleEvenly,
  shallowTriangles,
  smallDeals,
} from "../lib/boards.js";
import { formatInteger, formatTime } from "../lib/format.js";
import { startReadyServer } from "../lib/servers.js";
import { measureAlternately } from "../lib/statistics.js";
import { listReleasedWorkloads } from "../lib/workloads.js";

// `fileCount` boards go into a file or a batch. `requestCount` are sent singly, or generated.
const cases = [
  { kind: shallowTriangles, fileCount: 50_000, requestCount: 2000 },
  { kind: anyTriangles, fileCount: 60, requestCount: 60 },
  { kind: smallDeals, fileCount: 5000, requestCount: 2000 },
  { kind: fullDeals, fileCount: 50, requestCount: 20 },
];

/** A request with a triangle as arrays may cost a quarter more, because cJSON now parses it all. */
function getAllowedRatio(kind, { interfaceName, feature }) {
  const hasArrays = interfaceName === "HTTP" && !["judge", "generate"].includes(feature);
  return kind.puzzle === "triangle" && hasArrays ? 1.25 : 1.1;
}

export async function measureSection({ report, seed, scale, scaleCount, getPreviousProgram }) {
  await using current = await startReadyServer(["--threads", 1], program);
  await using previous = await startReadyServer(["--threads", 1], getPreviousProgram());
  const servers = [current, previous].map((server) => ({ ...server, threadCount: 1 }));
  for (const { kind, fileCount, requestCount } of cases) {
    const boards = generateTypicalBoards(kind, scaleCount(fileCount), seed);
    for (const workload of listReleasedWorkloads(kind, seed)) {
      const { feature, interfaceName, isParallel } = workload;
      // That would only measure building the tables, which the section worst-cases does.
      if (kind === anyTriangles && interfaceName === "command line") continue;
      const count = isParallel && feature !== "generate" ? boards.length : scaleCount(requestCount);
      const measureRun = workload.prepare(sampleEvenly(boards, count));
      const [cost, previousCost] = await measureAlternately(
        servers.map((server) => () => measureRun(server)),
        { minimumRounds: 1, seconds: 1.5 * scale },
      );
      report.checkTarget({
        label: `${kind.name}: ${feature}, ${interfaceName}, ${formatInteger(count)} boards`,
        value: cost.cpu / previousCost.cpu,
        maximum: getAllowedRatio(kind, workload),
        unit: "× the CPU",
        detail: `${formatTime(cost.cpu)} against ${formatTime(previousCost.cpu)}`,
      });
    }
  }
}
