// Starts the page, and hands changes and keys to the view that is showing.
import { board, camera, canvas, fit, measure, moveCamera, repaint, zoomBy } from './board/board.js';
import { arrowKeys } from './board/pointers.js';
import { checkIfChanged } from './checking.js';
import { all, drawn, fill, part } from './dom.js';
import { drawView } from './draw/view.js';
import { openBundled } from './files/open.js';
import './files/save.js';
import { times } from './geometry.js';
import { keepFocus, mayRepeat, refuseRepeats } from './input.js';
import { dropOldMessage, tellFault } from './notices.js';
import { raceView } from './race/view.js';
import { reviewView } from './review/view.js';
import { page, restore, state, update } from './store.js';
import { showUndo } from './undo.js';
import { showWelcome, welcome } from './welcome.js';

/** @type {Record<string, import('./board/board.js').View>} */
const views = { draw: drawView, race: raceView, review: reviewView };
const firstTrack = 'classic.json';
const tabs = all('nav [data-view]');
const switches = all('.check [name]').filter((box) => box instanceof HTMLInputElement);
let shownSheet = 0;
/** What is on show. A message is of no use once that has changed. */
let scene = '';

function switchView() {
  board.view?.leave();
  board.view = null;
  document.body.dataset.view = state.view;
  for (const tab of tabs)
    fill(tab, { 'aria-current': tab.dataset.view === state.view ? 'page' : null });
  for (const element of all('[data-part]')) element.hidden = element.dataset.part !== state.view;
  canvas.style.cursor = 'grab';
  part('tip').textContent = '';
  measure();
  board.view = views[state.view];
  board.view.enter();
}

/** @param {import('./store.js').Change} change */
function show(change) {
  const next = [state.view, state.sheet.id, state.game?.seed].join();
  if (scene !== next) {
    dropOldMessage();
    all('aside')[0].scrollTop = 0;
  }
  scene = next;
  checkIfChanged();
  part('underlay-switch').hidden = !state.photo || state.view === 'draw';
  document.title = [state.sheet.track.name, 'Racetrack'].filter(Boolean).join(' · ');
  for (const box of switches) box.checked = Reflect.get(state, box.name);
  if (shownSheet !== state.sheet.id) fit();
  shownSheet = state.sheet.id;
  if (board.view === views[state.view]) board.view.refresh(change);
  else switchView();
  showUndo();
  showWelcome(change);
  repaint();
}

/** @param {KeyboardEvent} event */
function moveByKey({ key, target }) {
  const way = arrowKeys[key];
  if (way && target === canvas) moveCamera(() => camera.pan(times(way, -60)));
  else if (key === '+' || key === '=') zoomBy(1.25);
  else if (key === '-') zoomBy(0.8);
  else return false;
  return true;
}

/**
 * A key that is not meant for a field or a dialog works the control that names it, or else the view.
 * @param {KeyboardEvent} event
 */
function press(event) {
  const fields = 'select, input:not([type=checkbox], [type=radio])';
  const isTyped = event.target instanceof Element && event.target.matches(fields);
  if (isTyped || event.altKey || document.querySelector('dialog[open]')) return;
  const control = event.ctrlKey || event.metaKey ? `Control+${event.shiftKey ? 'Shift+' : ''}` : '';
  const [named] = all(
    `[aria-keyshortcuts~="${CSS.escape(control + event.key)}" i]:not([hidden] *)`,
  );
  if (named && (!event.repeat || mayRepeat(named))) named.click();
  if (named || (!control && (board.view?.press(event) || moveByKey(event)))) event.preventDefault();
}

for (const control of all('[data-icon]')) {
  const picture = drawn('use', { href: `#icon-${control.dataset.icon}` });
  control.prepend(drawn('svg', { class: 'icon', 'aria-hidden': 'true' }, picture));
}
for (const tab of tabs) tab.onclick = () => update({ view: tab.dataset.view });
for (const box of switches) box.onchange = () => update({ [box.name]: box.checked });
addEventListener('keydown', press);
refuseRepeats();
keepFocus();
page.show = show;
// For tests and the console, which cannot import a module of the single file.
Object.assign(globalThis, { racetrack: { state, camera } });
if (restore()) show({});
else openBundled(firstTrack).catch(tellFault).then(welcome);
