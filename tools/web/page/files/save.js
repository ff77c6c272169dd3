// Saving the track, a picture of it, or the game: as a file, on paper or as a link.
import { about, Channel } from '../api.js';
import { checking } from '../checking.js';
import { all, button, find, input, make } from '../dom.js';
import { tell, tellFault } from '../notices.js';
import { playedGame, requestFor, state, trackText } from '../store.js';
import { stockNames } from '../words.js';
import { offerLink } from './links.js';

const channel = new Channel('save', 'Making the file', { isAllOrNothing: true });
const dialog = find('save-dialog', HTMLDialogElement);
const choices = all('[data-save]').filter((choice) => choice instanceof HTMLButtonElement);

const ownType = () => ('rows' in state.sheet.track ? 'track' : 'json');

/**
 * Leaves out what reading the file would fill in, so that a plain game keeps the plain format.
 * @param {import('../types.js').Game} game
 */
function gameFile(game) {
  const { players, seed, blocks } = game;
  /** @type {(own: string[] | undefined, usual: string[]) => string[] | undefined} */
  const unusual = (own, usual) => (own?.some((one, i) => one !== usual[i]) ? own : undefined);
  const names = unusual(game.names, stockNames(players));
  const colours = unusual(game.colours, about.colours);
  return channel.ask('export-game', { ...requestFor(game), players, seed, blocks, names, colours });
}

/** @type {(type: string) => Promise<Blob | null>} */
async function fileOf(type) {
  const track = trackText();
  const game = playedGame();
  if (type === 'game') return game && gameFile(game);
  // The server writes no track without a finish, but work in progress is worth keeping.
  if (type === ownType() && !checking.report?.finish) return new Blob([track]);
  const paper = find('paper', HTMLSelectElement).value;
  const square = input('paper-square').value;
  return channel.ask('export', {
    track,
    type,
    paper,
    ...(square && { 'paper-square': Number(square) }),
    lap: input('save-lap').checked,
  });
}

/** @type {HTMLIFrameElement | undefined} */
let printer;

/** @param {string} sheets A whole page. */
function print(sheets) {
  const onload = () => {
    printer?.contentWindow?.print();
    button('save').focus();
  };
  printer?.remove();
  printer = make('iframe', {
    class: 'printer',
    sandbox: 'allow-same-origin allow-modals',
    inert: '',
    srcdoc: sheets,
    onload,
  });
  document.body.append(printer);
}

/** @type {(file: Blob, type: string) => void} */
function download(file, type) {
  // Many scripts write vowels as marks, and some need joiners.
  const word = /[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}]|\p{Join_Control})*/gu;
  const words = state.sheet.track.name.toLowerCase().match(word) ?? ['track'];
  const url = URL.createObjectURL(new Blob([file], { type: 'application/octet-stream' }));
  make('a', { href: url, download: `${words.join('-')}.${type}` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** @param {'track' | 'game'} kind */
async function sendAsLink(kind) {
  if (kind === 'game' && !playedGame())
    return tell('A game can be sent once each car has its start');
  const file = await fileOf(kind === 'game' ? kind : ownType());
  if (!file) return;
  dialog.close();
  await offerLink(kind, file);
}

/** @param {string} type */
async function save(type) {
  const file = await fileOf(type);
  if (!file) return;
  dialog.close();
  if (file.type.startsWith('text/html')) print(await file.text());
  else download(file, type);
  if (type === 'track' && ownType() === 'json')
    tell('Filled squares only come close to your lines, so the optimal lap may differ');
}

/** @param {string | undefined} type */
function canSave(type) {
  if (type === 'game') return Boolean(playedGame());
  const isConversion = (type === 'json' || type === 'track') && type !== ownType();
  return !isConversion || checking.report?.valid !== false;
}

if (about.prints) all('[data-save=pdf] strong')[0].textContent = 'Print';

for (const choice of choices)
  choice.onclick = () => save(choice.dataset.save ?? '').catch(tellFault);
for (const control of all('[data-link]'))
  control.onclick = () =>
    sendAsLink(control.dataset.link === 'game' ? 'game' : 'track').catch(tellFault);
button('save').onclick = () => {
  for (const choice of choices) choice.disabled = !canSave(choice.dataset.save);
  button('game-link').disabled = !canSave('game');
  input('save-lap').disabled = !checking.report?.summary;
  input('save-lap').checked &&= !input('save-lap').disabled;
  dialog.showModal();
};
