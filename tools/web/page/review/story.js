// A game, the optimal lap or the perfect duel, as one kind of thing to step through.
import { drivenPoints, speedOf } from '../board/paint_cars.js';
import { pointOf } from '../geometry.js';
import { carsOf } from '../race/match.js';
import { movesToWin, prospects, result } from '../race/report.js';
import { carNames, counted, faultInWords, limitInWords, place, seatOf } from '../words.js';
/** @import {Analysis, Annotation, Block, Duel, Point, Review, ReviewedCar, Stop} from '../types.js' */

/**
 * One car's turn.
 * @typedef {object} Ply
 * @property {number} seat
 * @property {number} move The car's own, from 1.
 * @property {Point} at Where it ends.
 * @property {number | null} value For the chart; null where it has none.
 * @property {string} remark What makes it a key moment, if anything.
 * @property {string} comment
 * @property {string} [sign] As in chess.
 * @property {Point} [better]
 * @property {Block} [block]
 * @property {boolean} [isPastReturn] The first move after which the car cannot finish.
 * @property {boolean} [isCrash]
 */
/**
 * @typedef {object} Story
 * @property {{headline: string, detail?: string, tone?: string}} verdict
 * @property {string[]} names
 * @property {Point[]} starts
 * @property {Ply[]} plies In the order played.
 * @property {string} measure What the chart shows; empty for no chart.
 */

/** @type {Record<string, string | undefined>} */
const signs = { inaccuracy: '?!', mistake: '?', blunder: '??' };

/**
 * In the order played. A stuck car's last ply is no move, and stands where its turn is missing.
 * @type {(pliesBySeat: Ply[][], turns: number[]) => Ply[]}
 */
function inTurn(pliesBySeat, turns) {
  const played = turns.flatMap((seat, i) => {
    const missed = seat === turns[i - 1] ? pliesBySeat.filter((_, other) => other !== seat) : [];
    return [...missed.flatMap((rest) => rest.splice(0)), ...pliesBySeat[seat].splice(0, 1)];
  });
  return [...played, ...pliesBySeat.flat()];
}

/** @type {(...sentences: (string | false | null | undefined)[]) => string} */
const told = (...sentences) => sentences.filter(Boolean).join(' ');

/** @type {(blocks: Block[] | undefined, seat: number, move: number) => Block | undefined} */
const blockOn = (blocks, seat, move) =>
  blocks?.find((block) => seatOf(block.car) === seat && block.move === move);

/** @param {Block} block */
function blockInWords({ kind, wanted, cost }) {
  const deed =
    kind === 'blocked'
      ? `Blocked at ${place(wanted)}`
      : `Passes up ${place(wanted)}, to block or to dodge`;
  if (cost === null) return `${deed}, and can no longer finish.`;
  return cost === 0 ? `${deed}, at no cost.` : `${deed}, which costs ${counted(cost, 'move')}.`;
}

/** @param {Stop} stop */
const moveInWords = (stop) => `To ${place(stop)}, at velocity ${stop.vx},${stop.vy}.`;

/**
 * A move, with no more said of it than its block.
 * @type {(seat: number, path: Stop[], move: number, blocks?: Block[]) => Ply}
 */
function plainPly(seat, path, move, blocks) {
  const block = blockOn(blocks, seat, move);
  const stop = path[Math.min(move, path.length - 1)];
  const remark = block ? blockInWords(block) : '';
  const comment = remark || moveInWords(stop);
  return { seat, move, at: pointOf(stop), value: null, remark, comment, block };
}

/** @type {(seat: number, path: Stop[], blocks?: Block[]) => Ply} */
function stuckPly(seat, path, blocks) {
  const ply = plainPly(seat, path, path.length, blocks);
  const blocked = ply.block && `Blocked at ${place(ply.block.wanted)}.`;
  const remark = told(blocked, 'No move is left, so the car is out.');
  return { ...ply, remark, comment: remark, isCrash: true };
}

/** @type {(review: Review, seat: number, note: Annotation, isPastReturn: boolean) => string} */
function remarkOn(review, seat, { move, cost, grade, better }, isPastReturn) {
  const car = carsOf(review)[seat];
  const block = blockOn(review.blocks, seat, move);
  const thrown = review.thrown_away?.find(
    (lost) => seatOf(lost.car) === seat && lost.move === move,
  );
  const fault = car.fault?.move === move ? car.fault : null;
  const doom = car.doomed_at === move ? 'a crash is now certain' : 'no line finishes from here';
  const loss = cost && cost > (block?.cost ?? 0) ? `Loses ${counted(cost, 'move')}.` : '';
  const remark = told(
    fault && `The car ${faultInWords(fault.rule)}.`,
    isPastReturn && !fault && `The point of no return: ${doom}.`,
    block && blockInWords(block),
    loss,
    thrown && `Throws away the ${thrown.was}.`,
  );
  const isError = Boolean(signs[grade ?? '']);
  const advice = better && `Better was ${place(better)}.`;
  return told(remark || (isError && 'Gives ground in the race.'), advice);
}

/** @type {(review: Review, car: ReviewedCar, seat: number, names: string[]) => Ply[]} */
function pliesOf(review, car, seat, names) {
  const points = drivenPoints(car.path, car.fault);
  /** @type {number | null} */
  let lost = car.start_optimum === null ? null : 0;
  const plies = car.annotations.map((note) => {
    const { move, cost, moves_left: left } = note;
    const isPastReturn =
      lost !== null && cost === null && !(car.status === 'illegal' && car.fault?.move === move);
    lost = lost === null || cost === null ? null : lost + cost;
    const remark = remarkOn(review, seat, note, isPastReturn);
    const toGo = left ? `${counted(left, 'move')} to go.` : '';
    const outlook = note.race && left !== 0 ? prospects(note.race, names) : toGo;
    const ply = plainPly(seat, car.path, move, review.blocks);
    return {
      ...ply,
      at: points[move],
      value: lost,
      remark,
      comment: told(remark || (note.grade === 'best' ? 'A best move.' : ply.comment), outlook),
      sign: signs[note.grade ?? ''],
      better: note.better ? pointOf(note.better) : undefined,
      isPastReturn,
      isCrash: car.fault?.move === move,
    };
  });
  return car.fault?.rule === 'stuck' ? [...plies, stuckPly(seat, car.path, review.blocks)] : plies;
}

/** @type {(review: Review, names: string[]) => Story} */
export function gameStory(review, names) {
  const cars = carsOf(review);
  const verdict = result(review, names);
  const optimum = review.optimum !== null && `The optimum is ${counted(review.optimum, 'move')}.`;
  const isRated = review.optimum !== null;
  const doubt =
    review.limit && (isRated ? 'Some positions are not proved.' : limitInWords(review.limit));
  return {
    verdict: { ...verdict, detail: told(verdict.detail, optimum, doubt) },
    names,
    starts: cars.map(({ path }) => pointOf(path[0])),
    plies: inTurn(
      cars.map((car, seat) => pliesOf(review, car, seat, names)),
      review.turns,
    ),
    measure: isRated ? 'Moves lost' : '',
  };
}

/** @param {string} digits */
function linesInWords(digits) {
  if (digits === '1') return 'Only one line is that fast.';
  if (digits.length <= 12) return `${Number(digits).toLocaleString('en')} lines are that fast.`;
  const power = [...String(digits.length - 1)].map((digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]).join('');
  return `Over ${digits[0]}.${digits[1]} × 10${power} lines are that fast.`;
}

/** @type {(analysis: Analysis) => Story} */
export function lapStory({ path, optimal_lines: lines }) {
  const moves = path.length - 1;
  if (moves < 0) throw new Error('No line finishes on this track');
  const plies = path.slice(1).map((stop, i) => {
    const ply = plainPly(0, path, i + 1);
    const outlook = ply.move < moves ? `${counted(moves - ply.move, 'move')} to go.` : 'Finished.';
    return { ...ply, value: speedOf(stop), comment: told(ply.comment, outlook) };
  });
  const headline = `${counted(moves, 'move')}, none lost`;
  const verdict = { headline, detail: linesInWords(lines), tone: 'good' };
  return { verdict, names: [carNames[0]], starts: [pointOf(path[0])], plies, measure: 'Speed' };
}

/** @type {(duel: Duel & {limit?: string}) => Story} */
export function duelStory(duel) {
  const pliesBySeat = duel.paths.map((path, seat) => {
    /** @type {number | null} */
    let lost = 0;
    const plies = path.slice(1).map((_, i) => {
      const ply = plainPly(seat, path, i + 1, duel.blocks);
      const isPastReturn = lost !== null && ply.block?.cost === null;
      lost = lost === null || isPastReturn ? null : lost + (ply.block?.cost ?? 0);
      return { ...ply, value: lost, isPastReturn };
    });
    return duel.out[seat] ? [...plies, stuckPly(seat, path)] : plies;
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
    names: carNames,
    starts,
    plies: inTurn(pliesBySeat, duel.turns),
    measure: 'Moves lost',
  };
}
