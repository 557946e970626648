// Builds the release that the benchmark compares with, from git history.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { runProgram } from "./processes.js";

const PREVIOUS_COMMIT = "e4f4378"; // 1.0.0

/** Returns the path of its program, built with the compiler of build/fewest. */
export function buildPreviousRelease() {
  const root = join(import.meta.dirname, "../../..");
  const source = join(root, "build", `release-${PREVIOUS_COMMIT}`);
  const build = join(source, "build");
  if (!existsSync(join(source, "CMakeLists.txt"))) {
    const archive = join(source, "source.tar");
    mkdirSync(source, { recursive: true });
    try {
      runProgram(["git", "-C", root, "archive", "--output", archive, PREVIOUS_COMMIT]);
    } catch (cause) {
      throw new Error(`commit ${PREVIOUS_COMMIT} is not in this clone; pass --previous PROGRAM`, {
        cause,
      });
    }
    runProgram(["tar", "--extract", "--file", archive, "--directory", source]);
  }
  const cache = readFileSync(join(root, "build/CMakeCache.txt"), "utf8");
  const [, compiler] = /^CMAKE_C_COMPILER:\w+=(.*)$/m.exec(cache);
  const settings = [`-DCMAKE_C_COMPILER=${compiler}`, "-DBUILD_TESTING=OFF"];
  runProgram(["cmake", "-S", source, "-B", build, "-G", "Ninja", ...settings]);
  runProgram(["cmake", "--build", build, "--target", "fewest", "-j", availableParallelism()]);
  return join(build, "fewest");
}
