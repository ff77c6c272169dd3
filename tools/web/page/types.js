// The shapes that the page keeps, and those parts of the API's answers that it reads.

/** @typedef {[number, number]} Point In squares; x runs right and y down. */
/** @typedef {{x: number, y: number}} Node */
/** @typedef {Node & {vx: number, vy: number}} Stop */
/** @typedef {[Point, Point]} Box Its top left and its bottom right. */
/** @typedef {{from: Point, to: Point, heading: Point}} Gate */

/** @typedef {Record<string, string | number | null>} Rules */
/**
 * @typedef {object} Outline
 * @property {string} name
 * @property {Rules} rules
 * @property {Point[][]} walls
 * @property {Gate | null} finish
 * @property {Gate[]} checkpoints
 * @property {Point[]} starts Empty for those of the finish line.
 */
/** @typedef {{name: string, rules: Rules, rows: string[]}} Grid */
/** @typedef {Outline | Grid} Track Never changed in place. */
/** @typedef {{url: string, from: Point, to: Point}} Photo */

/**
 * @typedef {object} Finding
 * @property {string} code
 * @property {'error' | 'warning' | 'note'} severity
 * @property {string} message
 * @property {number | null} x
 * @property {number | null} y
 * @property {number | null} line
 * @property {{option: string, value: string | null, leave_out: boolean}[]} cures
 */
/** @typedef {{road: Point[][], starts: Point[], finish: Gate | null}} WorkedOut */
/** @typedef {{name: string, cells: number, role: string}} GridSymbol */
/** @typedef {WorkedOut & {track: Track | null, photo: Photo | null, findings: Finding[], symbols: GridSymbol[]}} Opened */
/**
 * @typedef {object} Summary
 * @property {number} moves
 * @property {number} length
 * @property {number} top_speed
 * @property {{cars: number} | null} narrowest
 * @property {unknown[]} bends
 * @property {Stop[]} path
 */
/**
 * @typedef {WorkedOut & {valid: boolean | null, limit: string | null, findings: Finding[],
 *   summary: Summary | null}} Report
 */
/**
 * @typedef {{name: string, meaning: string, default: string | null, placeholder: string,
 *   choices: string[] | null, min: number | null, max: number | null}} Option
 */
/**
 * @typedef {object} About
 * @property {string[]} tracks
 * @property {string[]} levels
 * @property {Option[]} rules
 * @property {Option[]} reading
 * @property {number} most_bytes
 */

/**
 * @typedef {object} Game Its lists are by seat.
 * @property {string} signature Of the track that it is played on.
 * @property {string[]} players "human", or an engine's level.
 * @property {string[]} names
 * @property {number} seed
 * @property {Point[][]} cars The start, then where each move went.
 */
/** @typedef {'first' | 'second'} Seat */
/**
 * @typedef {{winner: Seat | 'draw' | null, moves: number | null, proved: boolean,
 *   winner_proved: boolean, win_within?: number | null}} RaceValue
 */
/**
 * @typedef {Node & {moves: number | null, best: boolean,
 *   outcome: 'ok' | 'finish' | 'doomed' | 'crash' | 'blocked' | 'illegal'}} Target
 */
/** @typedef {{options: Target[], moves: number | null, race: RaceValue | null}} Hint */
/**
 * @typedef {Node & {move: number, grade: string | null, cost: number | null,
 *   moves_left: number | null, better: Node | null, race?: RaceValue}} Annotation
 */
/** @typedef {Node & {rule: string, move: number}} Fault */
/**
 * @typedef {object} ReviewedCar
 * @property {string} status
 * @property {number} moves
 * @property {number | null} optimum
 * @property {number | null} start_optimum
 * @property {number | null} doomed_at
 * @property {Fault | null} fault
 * @property {Annotation[]} annotations
 * @property {Stop[]} path
 */
/** @typedef {{car: Seat, move: number, kind: string, wanted: Node, cost: number | null}} Block */
/**
 * A lone car's keys stand at the top.
 * @typedef {ReviewedCar & {turns: number[], cars?: ReviewedCar[], winner?: RaceValue['winner'],
 *   limit?: string, blocks?: Block[], thrown_away?: {car: Seat, move: number, was: string}[]}} Review
 */
/** @typedef {{lap: number, laps: number, due: number[]}} Standing */
/** @typedef {{result: string, to_move: number | null, is_repeated: boolean, can_take_back: boolean}} Match */
/** @typedef {Review & {match: Match, next?: Hint, standings?: (Standing | null)[], starts?: Node[]}} Position */
/** @typedef {{moves: number | null, optimal_lines: string, path: Stop[], corridor: Point[]}} Analysis */
/** @typedef {RaceValue & {paths: Stop[][], turns: number[], out: boolean[], blocks: Block[]}} Duel */

export {};
