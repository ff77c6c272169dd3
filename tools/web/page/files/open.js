// Opening a track: a file, a drop, a bundled one or a generated one.
import { Channel, send } from '../api.js';
import { button, find, input, make, part } from '../dom.js';
import { listFindings } from '../draw/findings.js';
import { tell, tellFault } from '../notices.js';
import { beginSheet, state, update } from '../store.js';
import { blankTrack, boundsOf } from '../track.js';
import { capital } from '../words.js';
import { fillGallery } from './gallery.js';
import { isSavedGame, openGame } from './game_file.js';
/** @import {About, Finding, Opened} from '../types.js' */

const channel = new Channel('open', 'Reading the track', { isAllOrNothing: true });
const dialog = find('open-dialog', HTMLDialogElement);
let mostBytes = Infinity;

/** The last file, and the sheet that it became. @type {{file: File, flags: Record<string, string>, id?: number} | null} */
let last = null;

/** @type {(opened: Opened, name?: string) => void} */
function adopt({ track, photo, findings }, name = '') {
  // A photo in which no track was found is still good to trace.
  const read = track ?? blankTrack();
  dialog.close();
  beginSheet({ ...read, name: read.name || name }, photo, findings);
  const needsWork = photo || findings.some(({ severity }) => severity === 'error');
  if (needsWork) update({ view: 'draw', showPhoto: true });
}

/** @type {(file: File, findings: Finding[]) => void} */
function refuse(file, findings) {
  part('open-faults').replaceChildren(
    make('p', {}, make('b', {}, `${file.name} could not be read.`)),
    make('ol', { class: 'marks' }, ...listFindings(findings, { isOfFile: true })),
    rereading(findings, undefined),
  );
  if (!dialog.open) button('open').click();
}

/** @type {(file: File, flags?: Record<string, string>) => Promise<void>} */
async function openFile(file, flags = {}) {
  if (file.size > mostBytes) return tell(`The page takes files of up to ${mostBytes >> 20} MB`);
  if (await isSavedGame(file)) {
    dialog.close();
    return openGame(file);
  }
  /** @type {Opened | null} */
  const opened = await channel.ask('open', file, flags);
  if (!opened) return;
  last = { file, flags };
  if (!opened.track && !opened.photo) return refuse(file, opened.findings);
  adopt(opened, capital(file.name.replace(/\.\w+$/, '').replace(/[-_\s]+/g, ' ')));
  last.id = state.sheet.id;
}

/**
 * A field for each flag that the findings suggest, to read the last file again with.
 * @param {Finding[]} findings
 * @param {number | undefined} sheetId What they are about; nothing for a file that was refused.
 */
export function rereading(findings, sheetId) {
  if (!last || last.id !== sheetId) return '';
  const { file, flags } = last;
  const named = findings.flatMap(({ message }) => message.match(/(?<= --)[a-z-]+/g) ?? []);
  const names = new Set([...Object.keys(flags), ...named].filter((name) => name !== 'draw'));
  if (names.size === 0) return '';
  const fields = [...names].map((name) =>
    make('label', {}, `--${name}`, make('input', { name, value: flags[name] ?? '' })),
  );
  const form = make(
    'form',
    { class: 'fields rereading' },
    ...fields,
    make('button', { class: 'plain' }, 'Read it again'),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    openFile(file, Object.fromEntries(filledFields(form))).catch(tellFault);
  };
  return form;
}

/** @type {(form: HTMLFormElement) => [string, string][]} */
function filledFields(form) {
  return [...form.querySelectorAll('input')]
    .filter(({ value }) => value)
    .map(({ name, value }) => [name, value]);
}

/** @param {SubmitEvent} event */
async function generate(event) {
  event.preventDefault();
  const given = filledFields(find('generate', HTMLFormElement)).map(([name, value]) => [
    name,
    Number(value),
  ]);
  const opened = await channel.ask('generate', {
    seed: Math.floor(Math.random() * 1e5),
    ...Object.fromEntries(given),
  });
  if (opened) adopt(opened);
}

/** @param {string} name */
export async function openBundled(name) {
  await openFile(new File([await (await send(`tracks/${name}`)).blob()], name));
}

function listenToDrops() {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', () => document.body.classList.remove('dropping'));
  addEventListener('drop', (event) => {
    document.body.classList.remove('dropping');
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    openFile(file).catch(tellFault);
  });
}

/** @param {About} about */
export function offerOpening(about) {
  mostBytes = about.most_bytes;
  listenToDrops();
  button('new').onclick = () => {
    if (boundsOf(state.sheet.track)) tell('A blank sheet. Undo brings the last one back');
    channel.drop();
    beginSheet(blankTrack());
    update({ view: 'draw', tool: 'pen' });
  };
  button('open').onclick = () => {
    dialog.showModal();
    fillGallery(about.tracks, (name) => openBundled(name).catch(tellFault)).catch(tellFault);
  };
  dialog.addEventListener('close', () => {
    if (!dialog.open) part('open-faults').replaceChildren();
  });
  button('choose-file').onclick = () => input('track-file').click();
  input('track-file').onchange = () => {
    const file = input('track-file').files?.[0];
    if (file) openFile(file).catch(tellFault);
    input('track-file').value = '';
  };
  find('generate', HTMLFormElement).onsubmit = (event) => generate(event).catch(tellFault);
}
