// A first visit: three things to do, beside a track that a stray touch cannot spoil.
import { about } from './api.js';
import { button, part } from './dom.js';
import { tellFault } from './notices.js';
import { beginGame } from './race/match.js';
import { state, update } from './store.js';
import { boundsOf } from './track.js';

/** Once the first track is there, unless the visitor has cancelled it or gone elsewhere. */
export function welcome() {
  const isWelcome = state.view === 'draw' && Boolean(boundsOf(state.sheet.track));
  update(isWelcome ? { isWelcome, tool: 'pan' } : {});
}

/** It ends with the first thing that the visitor does. @param {import('./store.js').Change} change */
export function showWelcome(change) {
  const { isWelcome } = state;
  part('welcome').hidden = !isWelcome;
  if (!isWelcome || change.isWelcome) return;
  if (change.sheet) update({ isWelcome: false, tool: change.tool ?? 'pen' });
  else if (change.tool || state.view !== 'draw') update({ isWelcome: false });
}

button('welcome-race').onclick = () => {
  const drivers = ['human', about.levels[0]].map((player, i) => ({
    player,
    name: '',
    colour: about.colours[i],
  }));
  update({ view: 'race' });
  beginGame(drivers, { isInOrder: true }).catch(tellFault);
};
button('welcome-draw').onclick = () => button('new').click();
button('welcome-open').onclick = () => button('open').click();
