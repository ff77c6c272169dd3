// A story's measure, move by move, with its blocks and its points of no return.
import { drawn, fill, make, part } from '../dom.js';
import { least, roundStep } from '../geometry.js';
/** @import {Story} from './story.js' */

const [width, height] = [325, 112];
const plot = { left: 22, right: width - 10, top: 16, bottom: height - 18 };

/**
 * Round numbers from 0, up to `most`, and no more than about `count` of them.
 * @type {(most: number, count: number) => number[]}
 */
function ticksUpTo(most, count) {
  const step = roundStep(most / count);
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, i) => i * step);
}

/**
 * Draws the chart, and returns what moves its cursor.
 * @param {Story} story
 * @param {(step: number) => void} goTo
 * @param {(seat: number) => boolean} isShown
 * @returns {(step: number) => void}
 */
export function showChart({ plies: everyPly, names, measure }, goTo, isShown) {
  const plies = everyPly.filter(({ seat }) => isShown(seat));
  const seats = [...names.keys()].filter(isShown);
  const figure = part('chart');
  figure.hidden = !measure || plies.length === 0;
  const moves = plies.at(-1)?.move ?? 1;
  const top = plies.reduce((most, { value }) => Math.max(most, Math.ceil(value ?? 0)), 2);
  const x = (/** @type {number} */ move) => plot.left + ((plot.right - plot.left) * move) / moves;
  const y = (/** @type {number} */ value) => plot.bottom - ((plot.bottom - plot.top) * value) / top;
  const upright = (/** @type {number} */ move) => ({
    x1: x(move),
    x2: x(move),
    y1: plot.top - 4,
    y2: plot.bottom,
  });

  const totals = seats.map((seat) => {
    const values = plies.filter((ply) => ply.seat === seat).map(({ value }) => value ?? 0);
    return `${names[seat]}: up to ${Math.round(values.reduce((most, value) => Math.max(most, value), 0))}`;
  });
  const chart = drawn('svg', {
    viewBox: `0 0 ${width} ${height}`,
    role: 'img',
    'aria-label': `${measure}. ${totals.join('; ')}`,
  });
  /** @type {typeof drawn} */
  const add = (...element) => chart.appendChild(drawn(...element));
  for (const value of ticksUpTo(top, 4)) {
    add('line', { class: 'rule', x1: plot.left, x2: plot.right, y1: y(value), y2: y(value) });
    add('text', { x: plot.left - 6, y: y(value) + 3.5, 'text-anchor': 'end' }, String(value));
  }
  for (const move of ticksUpTo(moves, 8)) {
    add('line', { class: 'rule', ...upright(move) });
    add('text', { x: x(move), y: height - 4, 'text-anchor': 'middle' }, String(move));
  }
  for (const [i, { move, seat }] of plies.filter((ply) => ply.isPastReturn).entries()) {
    const size = { width: plot.right - x(move), height: plot.bottom - plot.top };
    add('rect', { class: 'lost', x: x(move), y: plot.top, ...size });
    add('line', { class: 'no-return', ...upright(move) });
    const anchor = move > moves / 2 ? 'end' : 'start';
    const label = names.length > 1 ? `no return: ${names[seat]}` : 'no return';
    if (i === 0)
      add('text', { class: 'no-return', x: x(move), y: 9, 'text-anchor': anchor }, label);
  }
  seats.forEach((seat) => {
    const own = plies.filter((ply) => ply.seat === seat && ply.value !== null);
    const points = [[x(0), y(0)], ...own.map(({ move, value }) => [x(move), y(value ?? 0)])];
    add('polyline', {
      class: `series seat-${seat} ${seat % 2 ? 'dashed' : ''}`,
      points: points.join(' '),
    });
    for (const { move, value } of own.filter(({ block }) => block)) {
      const corner = { x: x(move) - 3.5, y: y(value ?? 0) - 3.5 };
      add('rect', { class: `block seat-${seat}`, ...corner, width: 7, height: 7 });
    }
  });
  const cursor = add('line', { class: 'now' });

  chart.onpointerdown = chart.onpointermove = (event) => {
    if (event.buttons !== 1) return;
    const box = chart.getBoundingClientRect();
    const at = ((event.clientX - box.left) * width) / box.width;
    const nearest = least(plies, ({ move }) => Math.abs(x(move) - at));
    if (nearest) goTo(everyPly.indexOf(nearest) + 1);
  };
  const legend =
    names.length > 1
      ? seats.map((seat) =>
          make('span', { class: `seat-${seat}` }, `${seat % 2 ? '╌' : '─'} ${names[seat]}`),
        )
      : [];
  if (plies.some(({ block }) => block)) legend.push(make('span', {}, '□ block'));
  figure.replaceChildren(make('figcaption', {}, make('b', {}, measure), ...legend), chart);
  return (step) => fill(cursor, upright(everyPly[step - 1]?.move ?? 0));
}
