// The list of puzzles.
import { cards } from "./cards.js";
import { montana } from "./montana.js";
import { triangle } from "./triangle.js";

/** In the order of their tabs. The first is the default. */
export const puzzles = [montana, cards, triangle];
