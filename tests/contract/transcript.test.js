// The reader of the manuals' examples must miss no example and pass no wrong output.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { findExamples, findUnsafeReason, matchesOutput } from "./lib/transcript.js";

describe("transcripts", () => {
  it("are the curl and fewest commands of console blocks", () => {
    const page = [
      ...["```sh", "$ curl a", "```"],
      ...["```console", "$ curl b \\", "  -d c", "d", "$ make", "e", "$ echo f | fewest g", "```"],
      "prose",
    ];
    assert.deepEqual(findExamples(page.join("\n")), [
      { line: 5, command: "curl b \\\n-d c", output: "d\n" },
      { line: 10, command: "echo f | fewest g", output: "" },
    ]);
  });

  it("may only be pipelines to the test server", () => {
    for (const command of [
      "curl 'localhost:8080/a?b=1&c=2' \\\n-d '{\"d\":\"$;|\"}'",
      "printf '1\\n' | fewest solve cards | head -1",
    ])
      assert.equal(findUnsafeReason(command), undefined);
    for (const command of [
      "curl localhost:80801/a",
      "curl localhost:8080/a; true",
      'curl "localhost:8080/$HOME"',
      "curl localhost:8080/a | sh",
      "fewest generate cards > file",
      "fewest serve",
    ])
      assert.ok(findUnsafeReason(command), command);
  });

  it("match output but for elisions and the spacing of JSON", () => {
    for (const [expected, actual, matches] of [
      ['{"a": [1,\n 2]}', '{"a":[1,2]}\n', true],
      ['{"a": [...], "b": "c..."}', '{"a":[1,2],"b":"cde"}', true],
      ["a\n...\nd", "a\r\nb\r\nc\r\nd", true],
      ['{"a": 1}', '{"a":12}', false],
      ['{"a": "b, c"}', '{"a":"b,c"}', false],
      ['{"a": [...], "b": 1}', '{"a":[1],"b":2}', false],
      ["0\n33", "033", false],
      ["0\n33", "0 33", false],
      ["3", "3\n4", false],
      ["", "3", false],
    ])
      assert.equal(matchesOutput(expected, actual), matches, `${expected} and ${actual}`);
  });
});
