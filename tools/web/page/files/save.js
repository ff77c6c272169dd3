// Saving the track, a picture of it, or the game.
import { about, Channel } from '../api.js';
import { checking } from '../checking.js';
import { all, button, find, input, make } from '../dom.js';
import { tell, tellFault } from '../notices.js';
import { playedGame, requestFor, state, trackText } from '../store.js';
import { stockNames } from '../words.js';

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

/** @param {string} type */
async function save(type) {
  const file = await fileOf(type);
  if (!file) return;
  const words = state.sheet.track.name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['track'];
  const url = URL.createObjectURL(new Blob([file], { type: 'application/octet-stream' }));
  make('a', { href: url, download: `${words.join('-')}.${type}` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
  dialog.close();
  if (type === 'track' && ownType() === 'json')
    tell('A grid only comes close to an outline, so its optimum may differ');
}

/** @param {string | undefined} type */
function canSave(type) {
  if (type === 'game') return Boolean(playedGame());
  const isConversion = (type === 'json' || type === 'track') && type !== ownType();
  return !isConversion || checking.report?.valid !== false;
}

for (const choice of choices)
  choice.onclick = () => save(choice.dataset.save ?? '').catch(tellFault);
button('save').onclick = () => {
  for (const choice of choices) choice.disabled = !canSave(choice.dataset.save);
  input('save-lap').disabled = !checking.report?.summary;
  input('save-lap').checked &&= !input('save-lap').disabled;
  dialog.showModal();
};
