// What was said of the sheet's file, and the form to read it again.
import { checking } from '../checking.js';
import { make, part } from '../dom.js';
import { rereading } from '../files/open.js';
import { state } from '../store.js';
import { sentence } from '../words.js';
import { isUntraced, listFindings } from './findings.js';

/** @type {(title: string, isOpen: boolean, ...parts: (Element | string)[]) => HTMLElement} */
const folded = (title, isOpen, ...parts) =>
  make('details', { open: isOpen ? '' : null }, make('summary', {}, title), ...parts);

/** @param {import('../types.js').Finding[]} checked What the check repeats is left to the check. */
export function showReading(checked) {
  const { reading } = state.sheet;
  const form = rereading(reading);
  const untraced = reading.find(isUntraced);
  if (untraced) {
    const hint = make('p', { class: 'aside' }, sentence(untraced.message));
    return part('reading').replaceChildren(
      hint,
      form && folded('Read it as a painted map', false, form),
    );
  }
  const own = reading.filter(({ message }) => !checked.some((one) => one.message === message));
  const isGrave = own.some(({ severity }) => severity !== 'note');
  const hasErrors = own.some(({ severity }) => severity === 'error');
  const note = hasErrors ? 'The file has errors. This is what could be made of it.' : '';
  const details = folded(
    'How the file was read',
    isGrave,
    make('p', { class: 'note' }, note),
    make('ol', { class: 'marks' }, ...listFindings(own, { isOfFile: true })),
    form,
  );
  part('reading').replaceChildren(form || (own.length > 0 && checking.report) ? details : '');
}
