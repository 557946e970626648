// The interface that each puzzle's module implements. This file has only types.

/**
 * @import {components} from "#openapi"
 * @import {Board, Body, Cell, Move, Piece} from "../api/client.js"
 * @import {Option} from "./options.js"
 * @typedef {object} Face The appearance of a piece or a move.
 * @property {string} name Its accessible name.
 * @property {string} className
 * @property {(Node | string)[]} children
 * @typedef {Pick<components["schemas"]["MontanaVerifyRequest"], "lock_twos">} RuleFields
 * @typedef {{label: string, fields: Body<"generate">}} Level
 * @typedef {object} Deck What a card game adds.
 * @property {(board: Board) => number} countRanks
 * @property {(rows: string[][]) => {lowestRank: number, rankCount: number, gapCount: number}}
 *   describeDraft The cards and gaps that a complete draft of this shape contains.
 * @typedef {object} Puzzle
 * @property {string} id Its name in the API.
 * @property {string} title
 * @property {"triangle" | "grid"} layout A class in styles/board.css.
 * @property {string} objective One short sentence.
 * @property {string} rules
 * @property {string} notation
 * @property {string} defaultBoard
 * @property {Record<string, string>} examples Boards by title.
 * @property {Option[]} options
 * @property {(options: Record<string, string>) => RuleFields} [getRuleFields]
 * @property {number} [maxHintTimeoutMs]
 * @property {Deck} [deck]
 * @property {(rankCount: number) => Level[]} listLevels
 * @property {Body<"generate">} dailyFields
 * @property {(board: Board) => Board} createGoal A goal of the same size as `board`.
 * @property {(token: string) => Piece | undefined} parsePiece Undefined for an invalid token.
 * @property {(tokens: string[]) => string[]} [normalizeRow] Makes each token of a draft one cell.
 * @property {(rows: string[][]) => string[][]} reshapeRows Cuts a one-line draft into rows.
 * @property {(piece: Piece) => Face | null} drawPiece Null for a gap.
 * @property {(move: Move) => Face} drawMove
 * @property {(gap: Cell) => Face} [drawMoveGroup] Stands for all the moves into one gap.
 */

export {};
