// The OpenAPI document: its operations, and checking a value against one of its schemas.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";

export const document = JSON.parse(
  readFileSync(new URL("../../../api/openapi.json", import.meta.url), "utf8"),
);

export const puzzles = document.tags.map(({ name }) => name).filter((name) => name !== "service");

/** The object itself, or the one that its $ref names. */
export function resolveReference(object) {
  const steps = object.$ref?.split("/").slice(1);
  return steps ? steps.reduce((parent, key) => parent[key], document) : object;
}

/** Every operation. Its `id` is its operationId without the puzzle's name. */
export const operations = Object.entries(document.paths).flatMap(([path, item]) =>
  Object.entries(item).map(([key, operation]) => {
    const method = key.toUpperCase();
    const puzzle = puzzles.find((name) => operation.tags.includes(name));
    const id = operation.operationId.replace(new RegExp(puzzle ?? "", "i"), "");
    return { ...operation, id, puzzle, method, path, name: `${method} ${path}` };
  }),
);

export function findOperation(id, puzzle) {
  return operations.find((each) => each.id === id && each.puzzle === puzzle);
}

/** The only media type of a request body or a response, with its schema and examples. */
export function getContent(owner) {
  const [[type, media]] = Object.entries(resolveReference(owner).content);
  return { type, examples: {}, ...media };
}

const schemaPrefixes = {
  triangle: ["Triangle"],
  cards: ["Deck", "Cards"],
  montana: ["Deck", "Montana"],
};

/**
 * The puzzles share their reply schemas. Those parts that are named after another puzzle are
 * disabled here, or a reply about a triangle could hold cards.
 */
export function getPuzzleComponents(puzzle) {
  const hasPrefix = (name, prefixes = []) => prefixes.some((prefix) => name.startsWith(prefix));
  const isForeign = (name) =>
    hasPrefix(name, Object.values(schemaPrefixes).flat()) &&
    !hasPrefix(name, schemaPrefixes[puzzle]);
  const schemas = Object.entries(document.components.schemas).map(([name, schema]) => [
    name,
    isForeign(name) ? false : schema,
  ]);
  return { schemas: Object.fromEntries(schemas) };
}

const ajv = new Ajv({ strictTypes: false, strictTuples: false, keywords: ["components"] });
const validators = new Map();

export function getValidator(schema, puzzle) {
  const key = JSON.stringify([puzzle, schema]);
  if (!validators.has(key))
    validators.set(key, ajv.compile({ ...schema, components: getPuzzleComponents(puzzle) }));
  return validators.get(key);
}

export function assertMatches(schema, value, puzzle) {
  const validate = getValidator(schema, puzzle);
  if (!validate(value))
    assert.fail(`${JSON.stringify(value)?.slice(0, 500)}: ${ajv.errorsText(validate.errors)}`);
}
