// A story's results and key moments, each of which leads to its move.
import { badge, explainSigns, listed, make, part } from '../dom.js';
import { driverRow } from '../race/report.js';
import { letters } from '../words.js';
import { bears, signMeanings, titleOf } from './story.js';
/** @import {Ply, Story} from './story.js' */

// In pixels: at less, a key moment's marks run together.
const closeSquare = 26;

/**
 * @param {Story} story
 * @param {(step: number, leastSquare: number) => void} jumpTo
 * @param {(seat: number) => boolean} isShown
 */
export function showMoments(story, jumpTo, isShown) {
  /** @param {Ply} ply */
  const linkTo = (ply) => {
    const own = story.plies.indexOf(ply) + 1;
    const weight = ply.loss && `loss-${Math.min(ply.loss, 3)}`;
    const onclick = () => {
      jumpTo(own, closeSquare);
      part('commentary').scrollIntoView({ block: 'nearest' });
    };
    return { 'data-step': own, class: weight || null, onclick };
  };
  const results = (story.results ?? []).map(({ seat, result, costliest }) => {
    const links = costliest.map((ply) => make('button', linkTo(ply), `${ply.move}${ply.sign}`));
    const list = links.length > 0 ? make('span', { class: 'row' }, 'Costliest:', ...links) : '';
    return driverRow(seat, story.names[seat], result, isShown(seat) ? list : '');
  });
  part('results').replaceChildren(...results);
  explainSigns(part('grades'), signMeanings, (sign) => story.plies.some((ply) => bears(ply, sign)));
  const byEngine = (/** @type {Ply} */ { seat }) => Number(story.game?.players[seat] !== 'human');
  const moments = story.plies
    .filter(({ seat, remark }) => remark && isShown(seat))
    .sort((a, b) => byEngine(a) - byEngine(b))
    .map((ply) => {
      const car = badge(`car seat-${ply.seat}`, letters[ply.seat]);
      return listed(linkTo(ply), car, `${titleOf(ply, story.names)} `, ply.remark);
    });
  part('moments').replaceChildren(...moments);
}
