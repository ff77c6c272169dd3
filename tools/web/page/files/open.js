// Opening a track or a game: a file, a drop, a link, a bundled track or a generated one.
import { about, bundledTrack, Channel } from '../api.js';
import { button, find, input, make, part } from '../dom.js';
import { isUntraced, listFindings } from '../draw/findings.js';
import { fieldFor } from '../draw/options.js';
import { tell, tellFault } from '../notices.js';
import { beginSheet, state, trackText, update } from '../store.js';
import { blankTrack, boundsOf, textOf } from '../track.js';
import { capital } from '../words.js';
import { fillGallery } from './gallery.js';
import { dropGame, isSavedGame, openGame } from './game.js';
import { legendPicker } from './legend.js';
import { fileInLink, holdsFile } from './link_codec.js';
import { refuseLink } from './links.js';
import { inWholeSquares } from './photo.js';
/** @import {Finding, GridSymbol, Opened} from '../types.js' */

const channel = new Channel('open', 'Reading the track', { isAllOrNothing: true });
const dialog = find('open-dialog', HTMLDialogElement);

/** The last file, and what was said of it. @type {{file: File, settings: Record<string, string>, symbols: GridSymbol[], findings: Finding[], form?: HTMLFormElement} | null} */
let last = null;

/** @type {(opened: Opened, name?: string) => void} */
function adopt({ track, photo, findings }, name = '') {
  // A photo in which no track was found is still good to trace.
  const read = track ?? blankTrack();
  dialog.close();
  const needsWork = photo || findings.some(({ severity }) => severity === 'error');
  const tool = boundsOf(read) ? {} : { tool: 'pen' };
  const more = needsWork ? { view: 'draw', showPhoto: true, ...tool } : {};
  const underlay = photo && findings.some(isUntraced) ? inWholeSquares(photo) : photo;
  beginSheet({ ...read, name: read.name || name }, underlay, findings, more);
}

/** @type {(file: File, findings: Finding[]) => void} */
function refuse(file, findings) {
  part('open-faults').replaceChildren(
    make('p', {}, make('b', {}, `${file.name} could not be read.`)),
    make('ol', { class: 'marks' }, ...listFindings(findings, { isOfFile: true })),
    rereading(findings),
  );
  if (!dialog.open) button('open').click();
}

/**
 * @param {File} file
 * @param {Record<string, string>} settings
 * @param {{isGame?: boolean, isLink?: boolean}} origin A typed game does not tell that it is one.
 */
async function openFile(file, settings = {}, { isGame = false, isLink = false } = {}) {
  if (file.size > about.most_bytes)
    return tell(`The page takes files of up to ${about.most_bytes >> 20} MB`);
  channel.drop();
  dropGame();
  if (isGame || (await isSavedGame(file))) {
    dialog.close();
    return openGame(file, { resumes: isLink });
  }
  /** @type {Opened | null} */
  const opened = await channel.ask('open', file, settings);
  if (!opened) return;
  if (!opened.track && isLink) throw new Error(opened.findings[0]?.message);
  last = { file, settings, symbols: opened.symbols, findings: opened.findings };
  if (!opened.track && !opened.photo) return refuse(file, opened.findings);
  adopt(opened, capital(file.name.replace(/\.\w+$/, '').replace(/[-_\s]+/g, ' ')));
}

/**
 * A field for each option that was given or that a finding offers as a cure, to read the last file again with.
 * @param {Finding[]} findings
 */
export function rereading(findings) {
  if (last?.findings !== findings) return '';
  if (last.form) return last.form;
  const { file, settings, symbols } = last;
  const cures = findings.flatMap((finding) => finding.cures);
  const fields = about.reading.flatMap((option) => {
    const cure = cures.find((offered) => offered.option === option.name);
    if (!cure && !(option.name in settings)) return [];
    const { field, row } = fieldFor({ ...option, default: null });
    field.value = cure?.leave_out ? '' : (cure?.value ?? settings[option.name] ?? '');
    const hasPicker = option.name === 'legend' && symbols.length > 0;
    return hasPicker ? [legendPicker(symbols, field), row] : row;
  });
  if (fields.length === 0) return '';
  const again = make('button', { class: 'primary' }, 'Read it again');
  last.form = make('form', { class: 'fields rereading' }, ...fields, again);
  return onSubmit(last.form, (given) => openFile(file, Object.fromEntries(given)));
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

/**
 * Whether it could be read.
 * @param {string} link
 */
async function openLink(link) {
  try {
    const file = new File([await fileInLink(link, about.most_bytes)], '');
    await openFile(file, {}, { isLink: true });
    return true;
  } catch (fault) {
    refuseLink(/** @type {Error} */ (fault));
    return false;
  }
}

async function openAddress() {
  const { href, hash } = location;
  if (!holdsFile(hash)) return false;
  const isRead = await openLink(hash);
  // A reload needed it until now. Later it would open it again, over the moves made since.
  if (location.hash === hash) history.replaceState(null, '', href.slice(0, -hash.length));
  return isRead;
}

// It waits until the page has restored the work that it replaces.
const firstLink = new Promise((resolve) => setTimeout(resolve)).then(openAddress);

/** @param {string} name */
export async function openBundled(name) {
  // On a first visit, a link wins.
  if (state.sheet.id === 0 && (await firstLink) && state.sheet.id !== 0) return;
  await openFile(new File([await bundledTrack(name)], name));
}

async function openPastedLink() {
  const field = input('sent-link');
  if (!holdsFile(field.value)) tell('That link holds no track and no game');
  else if (await openLink(field.value)) field.value = '';
}

addEventListener('hashchange', openAddress);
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
  const isBlank = !state.photo && trackText() === textOf(blankTrack());
  if (!isBlank) tell('A blank sheet. Undo brings the last one back');
  channel.drop();
  dropGame();
  // A second press must not put a blank sheet between Undo and the drawing.
  if (isBlank) update({ view: 'draw' });
  else beginSheet(blankTrack(), null, [], { view: 'draw' });
  update({ tool: 'pen' });
};
button('open').onclick = () => {
  dialog.showModal();
  fillGallery((name) => openBundled(name).catch(tellFault)).catch(tellFault);
};
dialog.addEventListener('close', () => {
  if (!dialog.open) part('open-faults').replaceChildren();
});
offerFile('choose-file', input('track-file'), openFile);
offerFile('open-game', input('game-file'), (file) => openFile(file, {}, { isGame: true }));
onSubmit(find('open-link', HTMLFormElement), openPastedLink);
onSubmit(find('generate', HTMLFormElement), generate);
