// Starts the page, and hands changes and keys to the view that is showing.
import { send } from './api.js';
import { board, camera, canvas, fit, measure, moveCamera, repaint, zoomBy } from './board/board.js';
import { arrowKeys, listenToPointers } from './board/pointers.js';
import { checkIfChanged, checking } from './checking.js';
import { all, button, fill, isShortcut } from './dom.js';
import { makeRuleFields } from './draw/rules.js';
import { drawView } from './draw/view.js';
import { offerOpening, openBundled } from './files/open.js';
import { offerSaving } from './files/save.js';
import { times } from './geometry.js';
import { tellFault } from './notices.js';
import { offerLevels, raceView } from './race/view.js';
import { reviewView } from './review/view.js';
import { onChange, restore, state, update } from './store.js';

/** @type {Record<string, import('./board/board.js').View>} */
const views = { draw: drawView, race: raceView, review: reviewView };
const firstTrack = 'classic.json';
const tabs = all('nav [data-view]');
let shownSheet = 0;

function switchView() {
  board.view?.leave();
  board.view = null;
  document.body.dataset.view = state.view;
  for (const tab of tabs)
    fill(tab, { 'aria-current': tab.dataset.view === state.view ? 'page' : null });
  for (const element of all('[data-part]')) element.hidden = element.dataset.part !== state.view;
  canvas.style.cursor = 'grab';
  all('aside')[0].scrollTop = 0;
  measure();
  board.view = views[state.view];
  board.view.enter();
}

/** @param {import('./store.js').Change} change */
function show(change) {
  checkIfChanged();
  document.title = [state.sheet.track.name, 'Racetrack'].filter(Boolean).join(' · ');
  if (shownSheet !== state.sheet.id) fit();
  shownSheet = state.sheet.id;
  if (board.view === views[state.view]) board.view.refresh(change);
  else switchView();
  repaint();
}

/** @param {KeyboardEvent} event */
function moveByKey({ key, target, ctrlKey, metaKey }) {
  const way = arrowKeys[key];
  if (ctrlKey || metaKey) return false;
  if (way && target === canvas) moveCamera(() => camera.pan(times(way, -60)));
  else if (key === '+' || key === '=') zoomBy(1.25);
  else if (key === '-') zoomBy(0.8);
  else if (key === '0') button('zoom-fit').click();
  else return false;
  return true;
}

async function start() {
  /** @type {import('./types.js').About} */
  const about = await (await send('api/about')).json();
  makeRuleFields(about.rules);
  offerLevels(about.levels);
  offerOpening(about);
  offerSaving();
  listenToPointers();
  for (const tab of tabs) tab.onclick = () => update({ view: tab.dataset.view });
  addEventListener('keydown', (event) => {
    if (isShortcut(event) && (board.view?.press(event) || moveByKey(event))) event.preventDefault();
  });
  checking.onChange = () => show({});
  onChange(show);
  if (!restore()) await openBundled(firstTrack);
  show({});
}

start().catch(tellFault);
