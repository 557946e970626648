// A TypeScript client generated from the document must accept ordinary code and reject wrong code.
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { it } from "node:test";
import { fileURLToPath } from "node:url";

const getProjectPath = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const client = `
  import type { components } from "./openapi.js";
  type Schemas = components["schemas"];

  const empty: Schemas["CardsGenerateRequest"] = {};
  const minimal: Schemas["MontanaSolveRequest"] = { board: "pysolfc:1" };
  // @ts-expect-error: the board is required
  const missing: Schemas["MontanaSolveRequest"] = { optimal: true };
  // @ts-expect-error: the triangle has one size
  const sized: Schemas["TriangleGenerateRequest"] = { ranks: 7 };

  declare const generated: Schemas["Generated"];
  const { board } = generated.boards[0];
  const cells: (number | string | null)[] = board.flatMap((row) => row);

  declare const result: Schemas["Result"];
  const replay: Schemas["CardsVerifyRequest"] = { board, moves: result.moves ?? [] };
  const [row, column]: [number, number] = replay.moves[0].from;
`;

it("the generated types suit a client", () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), "fewest-types-"));
  const runTool = (name, ...toolArguments) =>
    execFileSync(getProjectPath(`node_modules/.bin/${name}`), toolArguments, {
      cwd: directory.path,
      stdio: "inherit",
    });
  writeFileSync(join(directory.path, "client.ts"), client);
  runTool("openapi-typescript", getProjectPath("api/openapi.json"), "--output", "openapi.d.ts");
  runTool("tsc", "--strict", "--noEmit", "client.ts");
});
