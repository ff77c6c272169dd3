// The dialog that hands a link over, or says why one cannot be opened.
import { find, make, part } from '../dom.js';
import { state } from '../store.js';
import { sentence } from '../words.js';
import { fragmentFor } from './link_codec.js';

// In characters.
const longestMessage = 4000;

const dialog = find('link-dialog', HTMLDialogElement);

/** @type {(heading: string, ...parts: Element[]) => void} */
function show(heading, ...parts) {
  part('link-title').textContent = heading;
  part('link-content').replaceChildren(...parts);
  if (!dialog.open) dialog.showModal();
}

/** @param {Error} fault */
export function refuseLink({ message }) {
  show('The link could not be opened', make('p', { role: 'alert' }, sentence(message)));
}

/** @param {'track' | 'game'} kind */
function useOf(kind) {
  if (kind === 'track') return 'It holds the whole track.';
  const people = state.game?.players.filter((player) => player === 'human').length ?? 0;
  const use =
    people > 1
      ? 'While the race is on, your friend makes a move and sends a new link back.'
      : 'Whoever opens it can review the game, or play on if it is not over.';
  return `It holds the track and the moves so far. ${use}`;
}

/** @type {(kind: 'track' | 'game', file: Blob) => Promise<void>} */
export async function offerLink(kind, file) {
  const link = location.href.split('#')[0] + (await fragmentFor(kind, file));
  const field = make('input', { readonly: '', value: link, 'aria-label': 'The link' });
  const status = make('p', { role: 'status' });
  const copy = async () => {
    field.focus();
    field.select();
    try {
      await navigator.clipboard.writeText(link);
      status.textContent = 'The link is copied.';
    } catch {
      status.textContent = 'The browser did not let the page copy it. Copy it from the field.';
    }
  };
  const isLocal = /^(|localhost|127\.0\.0\.1)$/.test(location.hostname);
  const notes = [
    link.length > longestMessage &&
      'This link is too long for most messengers. Send it by mail, or save a file and send that.',
    isLocal &&
      'This page is on your own computer. Your friend pastes the link under Open in their copy.',
  ].flatMap((note) => (note ? make('p', { class: 'note' }, note) : []));
  const again = make('button', { class: 'plain', onclick: copy }, 'Copy');
  const row = make('div', { class: 'fields link' }, field, again);
  show(`A link to the ${kind}`, make('p', {}, useOf(kind)), row, status, ...notes);
  await copy();
}
