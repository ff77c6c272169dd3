// The shapes that the page keeps, and those parts of the API's answers that it reads.

/** @typedef {[number, number]} Point In squares; x runs right and y down. */
/** @typedef {{x: number, y: number}} Node */
/** @typedef {Node & {vx: number, vy: number, wait?: number}} Stop */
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
/** @typedef {{url: string, from: Point, to: Point, turn?: number}} Photo It is turned clockwise about its middle, in degrees. */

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
 *   summary: Summary | null, dice: boolean}} Report
 */
/**
 * @typedef {{name: string, meaning: string, default: string | null, placeholder: string,
 *   choices: string[] | null, min: number | null, max: number | null}} Option
 */
/**
 * @typedef {object} About
 * @property {string[]} tracks
 * @property {string[]} levels
 * @property {string[]} colours One for each car that a race may have.
 * @property {Option[]} rules
 * @property {Option[]} reading
 * @property {number} most_bytes
 * @property {boolean} [prints] Whether sheets come as a page to print, in place of a PDF.
 */

/** @typedef {{player: string, name: string, colour: string}} Driver A name may be empty. */
/**
 * @typedef {object} Game Its lists are by seat.
 * @property {number} [id] Tells apart games that were opened, which may share a seed.
 * @property {string} signature Of the track that it is played on.
 * @property {string[]} players "human", or an engine's level.
 * @property {string[]} names
 * @property {string[]} [colours]
 * @property {number} seed
 * @property {boolean} [raceOn]
 * @property {boolean} [blocks]
 * @property {boolean} [isInOrder] No lot was drawn.
 * @property {boolean} [isCopied] It is being tapped in from paper.
 * @property {{terms: object, differences: string[]}} [own] The rules and starts of its file.
 * @property {boolean} [byTrack] Whether those are set aside.
 * @property {Point[][]} cars The start, then where each move was aimed.
 * @property {MoveLuck[]} [luck]
 */
/** @typedef {{target?: Point, restart?: Point}} Luck What chance made of a move. */
/** @typedef {Luck & {move: number}} MoveLuck */
/** @typedef {{expected_moves: number | null, risk: number}} Odds */
/**
 * @typedef {{cars: Point[][], players: string[] | null, names: string[], colours: string[],
 *   seed: number | null, blocks: boolean, race_on: boolean, rules: Rules, starts: Point[],
 *   findings: Finding[], luck: MoveLuck[]}} OpenedGame
 */
/** @typedef {string} Seat "first" to "eighth". */
/**
 * @typedef {{winner: Seat | 'draw' | null, moves: number | null, proved: boolean,
 *   winner_proved: boolean, win_within?: number | null}} RaceValue
 */
/**
 * @typedef {Node & {moves: number | null, best: boolean, proved: boolean, odds: Odds | null,
 *   outcome: 'ok' | 'finish' | 'doomed' | 'crash' | 'blocked' | 'illegal'}} Target
 */
/**
 * @typedef {{options: Target[], line: Stop[], to_move: Seat, moves: number | null,
 *   race: RaceValue | null, odds: Odds | null}} Hint
 */
/**
 * @typedef {Node & {move: number, grade: string | null, cost: number | null,
 *   moves_left: number | null, better: Node | null, race?: RaceValue,
 *   loss?: number | null, better_line?: Stop[], missed?: boolean, luck?: Luck,
 *   odds?: Odds | null, by_choice?: number, by_luck?: number}} Annotation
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
 * @property {Fault[]} crashes Those that only stopped it.
 * @property {number | null} place
 * @property {string} result
 * @property {number | null} lost_at
 * @property {number[]} costliest
 * @property {Annotation[]} annotations
 * @property {Stop[]} path
 * @property {Odds} [odds] At its start, if it raced with dice.
 */
/** @typedef {{car: Seat, move: number, kind: string, by: Seat, wanted: Node, cost: number | null}} Block */
/**
 * A lone car's keys stand at the top.
 * @typedef {ReviewedCar & {match: Match, cars?: ReviewedCar[], winner?: RaceValue['winner'],
 *   limit?: string, blocks?: Block[], thrown_away?: {car: Seat, move: number, was: string}[]}} Review
 */
/** @typedef {{lap: number, laps: number, due: number[], wait: number}} Standing */
/** @typedef {{result: string, to_move: number | null, is_repeated: boolean, can_take_back: boolean}} Match */
/**
 * @typedef {Review & {nodes?: Point[][], next?: Hint & {car?: {gates: number}},
 *   legal?: boolean[],
 *   standings?: (Standing | null)[], starts?: Node[], dice?: boolean}} Position
 */
/** @typedef {{moves: number | null, optimal_lines: string, path: Stop[], corridor: Point[]}} Analysis */
/** @typedef {RaceValue & {paths: Stop[][], crashes?: Fault[][], out: boolean[], blocks: Block[]}} Duel */
/** @typedef {[number, number, number]} Tally A node's x and y, and a count. */
/**
 * @typedef {{status: string, objective: string, value: number | null, lower: number | null,
 *   upper: number | null, limit?: string, simulation: {runs: number, crash_rate: number} | null,
 *   path?: Stop[], visits?: Tally[], crashes?: Tally[]}} Policy
 */

/**
 * A request under way.
 * @typedef {object} Work
 * @property {Promise<any>} answer The engine's JSON, a refusal too, or a Blob for a file.
 * @property {() => Promise<{phase?: string, expanded?: number}>} progress
 * @property {() => void} stop The answer then says that it was cancelled.
 */

export {};
