// The types that the page and the module exchange. `src/view.rs` and `src/request.rs` explain them.

/**
 * @typedef {[number, number]} Point
 * @typedef {Point[]} Outline
 * @typedef {{name: string, value: string, choices: string[], numeric: boolean}} Field
 * @typedef {{name: string, label: string, outline: Outline, look: string, text: string, icons: string[],
 *   badge: string, caption: string, corrected: boolean, removable: boolean, fields: Field[]}} Piece
 * @typedef {{number: number, from: Point, to: Point, clue: number | null}} Ruler
 * @typedef {"tent" | "grass" | "wrong" | "reason" | "new" | "supposed-tent" | "supposed-grass" | "card"
 *   | "line" | "path"} MarkKind
 * @typedef {{kind: MarkKind, outlines: Outline[], ink: number | null, label: string}} Mark
 * @typedef {{text: string, note: string, missing: boolean, marks: Mark[]}} Find
 * @typedef {{id: string, message: string, outline: Outline | null, piece: number | null, badge: string,
 *   vacant: boolean}} Doubt
 * @typedef {{message: string, last: boolean, marks: Mark[]}} Hint
 * @typedef {{rules: string, list: string, blanks: string, added: string, removed: string}} Search
 * @typedef {{game: string, title: string, verdict: string, notes: string[], doubts: Doubt[], pieces: Piece[],
 *   rulers: Ruler[], marks: Mark[], finds: Find[], hint: Hint | null, search: Search | null,
 *   spare: Field[] | null, text: string}} Content
 * @typedef {Content & {index: number, frame: Outline}} Board
 * @typedef {Content & {settled: boolean}} Overlay
 * @typedef {{size: Point | null, boards: Outline[], board: Board | null, refusal: string | null}} View
 *
 * @typedef {{correct: {piece: number, values: string[]}} | {add: {at: Point, values: string[]}}
 *   | {remove: number} | {confirm: string} | {search: Search} | "hint"} Action
 * @typedef {{game: string, board: number, action: Action}} Edit
 * @typedef {{game: string | null, board: number | null, edits: Edit[], hintsOnly: boolean}} Request
 */

export {};
