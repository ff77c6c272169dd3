// Opening a game, or a track: a file, a drop, a bundled one or a generated one.
import { about, Channel, send } from '../api.js';
import { button, find, input, make, part } from '../dom.js';
import { listFindings } from '../draw/findings.js';
import { fieldFor } from '../draw/options.js';
import { tell, tellFault } from '../notices.js';
import { beginSheet, state, trackSignature, trackText, update } from '../store.js';
import { blankTrack, boundsOf } from '../track.js';
import { capital, stockNames } from '../words.js';
import { fillGallery } from './gallery.js';
import { legendPicker } from './legend.js';
/** @import {Finding, GridSymbol, Opened, OpenedGame} from '../types.js' */

const channel = new Channel('open', 'Reading the track', { isAllOrNothing: true });
const gameChannel = new Channel('open-game', 'Reading the game', { isAllOrNothing: true });
const dialog = find('open-dialog', HTMLDialogElement);

/** The last file, and the sheet that it became. @type {{file: File, settings: Record<string, string>, symbols: GridSymbol[], id?: number} | null} */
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

/**
 * A saved or typed game of the present track.
 * @param {File} file
 */
async function openGame(file) {
  // Some editors save text as UTF-16, which `File.text` would misread.
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]] ?? 'utf-8';
  const text = new TextDecoder(encoding).decode(bytes);
  const signature = trackSignature();
  const request = { track: trackText(), game: text, 'own-rules': true };
  /** @type {OpenedGame | null} */
  const read = await gameChannel.ask('open-game', request);
  if (!read) return;
  const { cars, luck, blocks, starts, findings } = read;
  const players = read.players ?? cars.map(() => 'human');
  // A null would leave the track's own setting in force.
  const rules = Object.entries(read.rules).map(([name, value]) => [name, value ?? 'none']);
  const differences = findings
    .filter(({ code }) => ['own-rules', 'own-starts'].includes(code))
    .map(({ message }) => message);
  const game = {
    signature,
    players,
    names: stockNames(players).map((stock, seat) => read.names[seat] || stock),
    colours: cars.map((_, seat) => read.colours[seat] || about.colours[seat]),
    seed: read.seed ?? 0,
    raceOn: read.race_on,
    blocks,
    cars,
    luck,
    own: differences.length
      ? { terms: { ...Object.fromEntries(rules), starts }, differences }
      : undefined,
  };
  update({ game, view: 'review', subject: 'game', step: 0 });
  const other = findings.find(({ message }) => !differences.includes(message));
  if (other) tell(other.message);
}

/** @type {(file: File, settings?: Record<string, string>) => Promise<void>} */
async function openFile(file, settings = {}) {
  if (file.size > about.most_bytes)
    return tell(`The page takes files of up to ${about.most_bytes >> 20} MB`);
  if ((await file.slice(0, 200).text()).includes('"racetrack-game"')) {
    dialog.close();
    return openGame(file);
  }
  /** @type {Opened | null} */
  const opened = await channel.ask('open', file, settings);
  if (!opened) return;
  last = { file, settings, symbols: opened.symbols };
  if (!opened.track && !opened.photo) return refuse(file, opened.findings);
  adopt(opened, capital(file.name.replace(/\.\w+$/, '').replace(/[-_\s]+/g, ' ')));
  last.id = state.sheet.id;
}

/**
 * A field for each option that was given or that a finding offers as a cure, to read the last file again with.
 * @param {Finding[]} findings
 * @param {number | undefined} sheetId What they are about; nothing for a file that was refused.
 */
export function rereading(findings, sheetId) {
  if (!last || last.id !== sheetId) return '';
  const { file, settings, symbols } = last;
  const cures = findings.flatMap((finding) => finding.cures);
  const fields = about.reading.flatMap((option) => {
    const cure = cures.find((offered) => offered.option === option.name);
    if (!cure && !(option.name in settings)) return [];
    const { field, label } = fieldFor({ ...option, default: null });
    field.value = cure?.leave_out ? '' : (cure?.value ?? settings[option.name] ?? '');
    const hasPicker = option.name === 'legend' && symbols.length > 0;
    return hasPicker ? [legendPicker(symbols, field), label] : label;
  });
  if (fields.length === 0) return '';
  const again = make('button', { class: 'plain' }, 'Read it again');
  const form = make('form', { class: 'fields rereading' }, ...fields, again);
  return onSubmit(form, (given) => openFile(file, Object.fromEntries(given)));
}

/**
 * Hands over the fields that are filled in, by name.
 * @type {(form: HTMLFormElement, use: (given: string[][]) => Promise<void>) => HTMLFormElement}
 */
function onSubmit(form, use) {
  form.onsubmit = (event) => {
    event.preventDefault();
    const fields = [...new FormData(form)].map((field) => field.map(String));
    use(fields.filter(([, value]) => value)).catch(tellFault);
  };
  return form;
}

/** @type {(id: string, chooser: HTMLInputElement, open: (file: File) => Promise<void>) => void} */
function offerFile(id, chooser, open) {
  button(id).onclick = () => chooser.click();
  chooser.onchange = () => {
    if (chooser.files?.[0]) open(chooser.files[0]).catch(tellFault);
    chooser.value = '';
  };
}

/** @param {string[][]} given */
async function generate(given) {
  const numbers = Object.fromEntries(given.map(([name, value]) => [name, Number(value)]));
  const opened = await channel.ask('generate', {
    seed: Math.floor(Math.random() * 1e5),
    ...numbers,
  });
  if (opened) adopt(opened);
}

/** @param {string} name */
export async function openBundled(name) {
  await openFile(new File([await (await send(`tracks/${name}`)).blob()], name));
}

addEventListener('dragover', (event) => {
  if (!event.dataTransfer?.types.includes('Files')) return;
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
button('new').onclick = () => {
  if (boundsOf(state.sheet.track)) tell('A blank sheet. Undo brings the last one back');
  channel.drop();
  beginSheet(blankTrack());
  update({ view: 'draw', tool: 'pen' });
};
button('open').onclick = () => {
  dialog.showModal();
  fillGallery((name) => openBundled(name).catch(tellFault)).catch(tellFault);
};
dialog.addEventListener('close', () => {
  if (!dialog.open) part('open-faults').replaceChildren();
});
offerFile('choose-file', input('track-file'), openFile);
offerFile('open-game', input('game-file'), openGame);
onSubmit(find('generate', HTMLFormElement), generate);
