// A game, the optimal lap, the perfect duel or the policy, as one kind of thing to step through.
import { drivenPoints, speedOf } from '../board/paint_cars.js';
import { pointOf } from '../geometry.js';
import { carsOf } from '../race/match.js';
import { byPlace, movesToWin, prospects, result, standingOf } from '../race/report.js';
import {
  counted,
  faultInWords,
  limitInWords,
  oddsInWords,
  percent,
  place,
  seatOf,
  sequelInWords,
  swerveInWords,
  told,
} from '../words.js';
/** @import {Analysis, Annotation, Block, Duel, Fault, Game, Point, Policy, Review, ReviewedCar, Stop} from '../types.js' */

/**
 * One car's turn.
 * @typedef {object} Ply
 * @property {number} seat
 * @property {number} move The car's own, from 1.
 * @property {Point} at Where it ends.
 * @property {number | null} value For the chart; null where it has none.
 * @property {string} remark What makes it a key moment, if anything.
 * @property {string} comment
 * @property {string} [sign] As in chess, with the moves lost.
 * @property {number} [loss] Those moves; Infinity for the race itself.
 * @property {Point} [better]
 * @property {Stop[]} [betterLine] From before the move to the finish.
 * @property {Point} [contact] Of a crash that only stopped the car.
 * @property {boolean} [isDecisive] It lost the race for good.
 * @property {Block} [block]
 * @property {boolean} [isPastReturn] The first move after which the car cannot finish.
 * @property {boolean} [isCrash]
 * @property {Point} [aim] What was chosen, if chance sent the car elsewhere.
 * @property {boolean} [isRestart]
 */
/**
 * @typedef {object} Story
 * @property {{headline: string, detail?: string, tone?: string}} verdict
 * @property {string[]} names
 * @property {{seat: number, result: string, costliest: Ply[]}[]} [results] By place.
 * @property {Game} [game]
 * @property {Point[][]} [nodes] A game's, as the engine takes them.
 * @property {boolean} [isOver]
 * @property {boolean} [isCutShort] By a limit or by Cancel, so another try may prove more.
 * @property {Point[]} starts
 * @property {Ply[]} plies In the order played.
 * @property {string} measure What the chart shows; empty for no chart.
 * @property {Policy} [policy] Where it drives and crashes is shown under the plies.
 */

/** @type {Record<string, string | undefined>} */
const signs = { inaccuracy: '?!', mistake: '?', blunder: '??' };

export const signMeanings = {
  '?!': 'an inaccuracy, worth one move',
  '?': 'a mistake, worth two moves or more',
  '??': 'a blunder: the finish, a win or a draw is gone',
  '+': 'moves lost',
};

/** Whether a move bears one of those signs. @type {(ply: Ply | undefined, sign: string) => boolean} */
export const bears = (ply, sign) => Boolean(ply?.sign?.split(/[ \d]/).includes(sign));

/** @type {(ply: Ply, names: string[]) => string} */
export const titleOf = ({ seat, move, sign }, names) =>
  `${names.length > 1 ? `${names[seat]}, move` : 'Move'} ${move}${sign ?? '.'}`;

const carNames = ['Car A', 'Car B'];

/** A missed turn counts as a move, so all cars keep step. @param {Ply[][]} pliesBySeat */
const inTurn = (pliesBySeat) => pliesBySeat.flat().sort((a, b) => a.move - b.move);

/** @type {(blocks: Block[] | undefined, seat: number, move: number) => Block | undefined} */
const blockOn = (blocks, seat, move) =>
  blocks?.find((block) => seatOf(block.car) === seat && block.move === move);

/** @type {(block: Block, names: string[]) => string} */
function blockInWords({ kind, by, wanted, cost }, names) {
  const deed =
    kind === 'blocked'
      ? `Blocked at ${place(wanted)} by ${names[seatOf(by)]}`
      : `Passes up ${place(wanted)}, to block or to dodge`;
  if (cost === null) return `${deed}, and can no longer finish.`;
  return cost === 0 ? `${deed}, at no cost.` : `${deed}, which costs ${counted(cost, 'move')}.`;
}

/** @param {Stop} stop */
const moveInWords = (stop) => `To ${place(stop)}, at velocity ${stop.vx},${stop.vy}.`;

/** @typedef {{seat: number, path: Stop[], names: string[], crashes?: Fault[], blocks?: Block[], notes?: Annotation[]}} Drive */

/**
 * A move, with no more said of it than its crash and its block.
 * @type {(drive: Drive, move: number) => Ply}
 */
function plainPly({ seat, path, names, crashes, blocks, notes }, move) {
  const note = notes?.[move - 1];
  const block = blockOn(blocks, seat, move);
  const crash = crashes?.find((one) => one.move === move);
  const stop = path[Math.min(move, path.length - 1)];
  const remark = told(
    note && swerveInWords(note),
    crash && `The car ${faultInWords(crash.rule)}, and ${sequelInWords(note?.luck) ?? 'stops'}.`,
    block && blockInWords(block, names),
  );
  const comment = remark || (path[move - 1].wait ? 'Misses this turn.' : moveInWords(stop));
  const contact = crash && pointOf(crash);
  const chance = {
    aim: note?.luck?.target && pointOf(note),
    isRestart: Boolean(note?.luck?.restart),
  };
  return { seat, move, at: pointOf(stop), value: null, remark, comment, block, contact, ...chance };
}

/** @type {(drive: Drive) => Ply} */
function stuckPly(drive) {
  const ply = plainPly(drive, drive.path.length);
  const blocked = ply.block && `Blocked at ${place(ply.block.wanted)}.`;
  const remark = told(blocked, 'No move is left, so the car is out.');
  return { ...ply, remark, comment: remark, isCrash: true };
}

/** A move's cost under chance: what the choice added, and what the dice did. @type {(note: Annotation, isInMoves: boolean) => string} */
function fortuneInWords({ by_choice: choice = 0, by_luck: luck = 0, loss, luck: dice }, isInMoves) {
  const amount = (/** @type {number} */ cost) =>
    isInMoves ? `${cost.toFixed(2)} moves` : `${percent(cost)} of the chance to finish`;
  const isFelt = dice && Math.abs(luck) >= (isInMoves ? 0.005 : 0.0005);
  return told(
    loss !== undefined && choice > 0 && `The choice costs ${amount(choice)}.`,
    isFelt && (luck > 0 ? `Bad luck costs ${amount(luck)}.` : `Good luck saves ${amount(-luck)}.`),
  );
}

/** @type {(review: Review, ply: Ply, note: Annotation, isPastReturn: boolean) => string} */
function remarkOn(review, { seat, remark: plain, block }, note, isPastReturn) {
  const { move, cost, grade, better } = note;
  const car = carsOf(review)[seat];
  const thrown = review.thrown_away?.find(
    (lost) => seatOf(lost.car) === seat && lost.move === move,
  );
  const fault = car.fault?.move === move ? car.fault : null;
  const doom = car.doomed_at === move ? 'a crash is now certain' : 'no line finishes from here';
  const loss = note.loss ?? (cost && cost > (block?.cost ?? 0) ? cost : 0);
  const remark = told(
    fault && `The car ${faultInWords(fault.rule)}.`,
    isPastReturn && !fault && `The point of no return: ${doom}.`,
    plain,
    car.odds
      ? fortuneInWords(note, car.odds.expected_moves !== null)
      : loss && `Loses ${counted(loss, 'move')}.`,
    thrown && `Throws away the ${thrown.was}.`,
    car.lost_at === move && 'This is the deciding mistake.',
  );
  const isError = Boolean(signs[grade ?? '']);
  const advice = better && `Better was ${place(better)}.`;
  return told(remark || (isError && 'Gives ground in the race.'), advice);
}

/** @type {(review: Review, car: ReviewedCar, seat: number, names: string[]) => Ply[]} */
function pliesOf(review, car, seat, names) {
  const drive = {
    seat,
    path: car.path,
    names,
    crashes: car.crashes,
    blocks: review.blocks,
    notes: car.annotations,
  };
  const scale = car.odds?.expected_moves === null ? 100 : 1;
  let byChoice = 0;
  const points = drivenPoints(car.path, car.fault);
  /** @type {number | null} */
  let lost = car.start_optimum === null ? null : 0;
  const plies = car.annotations.map((note) => {
    const { move, cost, loss, moves_left: left } = note;
    const isPastReturn =
      lost !== null && cost === null && !(car.status === 'illegal' && car.fault?.move === move);
    lost = lost === null || cost === null ? null : lost + cost;
    byChoice += scale * (note.by_choice ?? 0);
    const ply = plainPly(drive, move);
    const remark = remarkOn(review, ply, note, isPastReturn);
    const isUnderWay = move < car.moves || car.status === 'unfinished';
    const odds = isUnderWay && note.odds ? `From here, ${oddsInWords(note.odds)}.` : '';
    const toGo = left ? `${counted(left, 'move')} to go.` : odds;
    const outlook = note.race && left !== 0 ? prospects(note.race, names) : toGo;
    return {
      ...ply,
      at: points[move],
      value: car.odds ? byChoice : lost,
      remark,
      comment: told(remark || (note.grade === 'best' ? 'A best move.' : ply.comment), outlook),
      sign: told(signs[note.grade ?? ''], scale === 1 && loss && `+${loss}`) || undefined,
      loss: loss === null ? Infinity : loss,
      better: note.better ? pointOf(note.better) : undefined,
      betterLine: note.better_line,
      isPastReturn,
      isDecisive: car.lost_at === move,
      isCrash: car.fault?.move === move,
    };
  });
  return car.fault?.rule === 'stuck' ? [...plies, stuckPly(drive)] : plies;
}

/** @type {(review: Review, game: Game) => Story} */
export function gameStory(review, game) {
  const { names } = game;
  const cars = carsOf(review);
  const verdict = result(review, names);
  const optimum = review.optimum !== null && `The optimum is ${counted(review.optimum, 'move')}.`;
  const [{ odds }] = cars;
  const isRated = review.optimum !== null;
  const doubt =
    review.limit && (isRated ? 'Some positions are not proved.' : limitInWords(review.limit));
  const pliesBySeat = cars.map((car, seat) => pliesOf(review, car, seat, names));
  return {
    verdict: { ...verdict, detail: told(verdict.detail, optimum, doubt) },
    names,
    results: byPlace(review).map(({ car, seat }) => ({
      seat,
      result: told(standingOf(car), car.lost_at && `The deciding mistake was move ${car.lost_at}.`),
      costliest: car.costliest.map((move) => pliesBySeat[seat][move - 1]),
    })),
    game,
    nodes: cars.map(({ path, annotations }) => [path[0], ...annotations].map(pointOf)),
    isCutShort: Boolean(review.limit),
    isOver: review.match.to_move === null,
    starts: cars.map(({ path }) => pointOf(path[0])),
    plies: inTurn(pliesBySeat),
    measure: odds
      ? `${odds.expected_moves === null ? 'Chance to finish, in %,' : 'Moves'} lost by choices`
      : isRated
        ? 'Moves lost'
        : '',
  };
}

/**
 * A story as it might have gone: after so many plies, one car drives `path` and the others stand.
 * @type {(story: Story, played: number, seat: number, path: Stop[]) => Story}
 */
export function variationOf(story, played, seat, path) {
  const before = story.plies.slice(0, played);
  const made = before.filter((ply) => ply.seat === seat).length;
  const line = lapStory({ path, optimal_lines: '1' }).plies.map((ply) => ({
    ...ply,
    seat,
    move: made + ply.move,
    comment: `On the green line. ${ply.comment}`,
  }));
  return { ...story, plies: [...before, ...line] };
}

/** @param {string} digits */
function linesInWords(digits) {
  if (digits === '1') return 'Only one line is that fast.';
  if (digits.length <= 12) return `${Number(digits).toLocaleString('en')} lines are that fast.`;
  const power = [...String(digits.length - 1)].map((digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]).join('');
  return `Over ${digits[0]}.${digits[1]} × 10${power} lines are that fast.`;
}

/** @type {(analysis: Pick<Analysis, 'path' | 'optimal_lines'>) => Story} */
export function lapStory({ path, optimal_lines: lines }) {
  const moves = path.length - 1;
  if (moves < 0) throw new Error('No line finishes on this track');
  const plies = path.slice(1).map((stop, i) => {
    const ply = plainPly({ seat: 0, path, names: carNames }, i + 1);
    const outlook = ply.move < moves ? `${counted(moves - ply.move, 'move')} to go.` : 'Finished.';
    return { ...ply, value: speedOf(stop), comment: told(ply.comment, outlook) };
  });
  const headline = `${counted(moves, 'move')}, none lost`;
  const verdict = { headline, detail: linesInWords(lines), tone: 'good' };
  return { verdict, names: [carNames[0]], starts: [pointOf(path[0])], plies, measure: 'Speed' };
}

/** The line without chance, over the places of the policy. @type {(policy: Policy) => Story} */
export function policyStory(policy) {
  const { value, lower, upper, simulation, limit, path = [] } = policy;
  const isInMoves = policy.objective === 'expected-moves';
  if (policy.status === 'unsolvable')
    throw new Error(
      isInMoves ? 'No policy finishes for certain' : 'No line finishes on this track',
    );
  // Rounded outwards, they are still proofs.
  const least = Math.floor((lower ?? 0) * 1e5) / 1e5;
  const bounds =
    upper === null
      ? `Proved: at least ${least}.`
      : `Proved: between ${least} and ${Math.ceil(upper * 1e5) / 1e5}.`;
  if (value === null || !simulation || path.length === 0)
    throw new Error(told(limitInWords(limit), bounds));
  const headline = isInMoves
    ? `${value.toFixed(2)} moves expected`
    : `${percent(value, 2)} to finish`;
  const detail = told(
    bounds,
    `Of ${counted(simulation.runs, 'run')}, ${percent(simulation.crash_rate)} had a crash.`,
    'Yellow is where they drove, and a cross where they crashed.',
    `The line is the best without chance: ${counted(path.length - 1, 'move')}.`,
  );
  return {
    ...lapStory({ path, optimal_lines: '1' }),
    verdict: { headline, detail, tone: 'good' },
    policy,
  };
}

/** @type {(duel: Duel & {limit?: string}) => Story} */
export function duelStory(duel) {
  const pliesBySeat = duel.paths.map((path, seat) => {
    const drive = { seat, path, names: carNames, crashes: duel.crashes?.[seat] };
    /** @type {number | null} */
    let lost = 0;
    const plies = path.slice(1).map((_, i) => {
      const ply = plainPly({ ...drive, blocks: duel.blocks }, i + 1);
      const isPastReturn = lost !== null && ply.block?.cost === null;
      lost = lost === null || isPastReturn ? null : lost + (ply.block?.cost ?? 0);
      return { ...ply, value: lost, isPastReturn };
    });
    return duel.out[seat] ? [...plies, stuckPly(drive)] : plies;
  });
  const winner = duel.winner === 'first' || duel.winner === 'second' ? seatOf(duel.winner) : null;
  const moves = duel.win_within ? `${movesToWin(duel)} moves` : counted(duel.moves ?? 0, 'move');
  const ending = winner === null ? 'A draw' : `${carNames[winner]} wins in ${moves}`;
  const unfinished = duel.limit ? ` ${limitInWords(duel.limit)}` : '';
  const verdict = duel.winner_proved
    ? {
        headline: ending,
        detail: `Proved, with the choice of starts.${unfinished}`,
        tone: `seat-${winner}`,
      }
    : {
        headline: `${ending}?`,
        detail: `An estimate, and not proved. ${limitInWords(duel.limit)}`,
      };
  const starts = duel.paths.map(([start]) => pointOf(start));
  return {
    verdict,
    isCutShort: Boolean(duel.limit),
    names: carNames,
    starts,
    plies: inTurn(pliesBySeat),
    measure: 'Moves lost',
  };
}
