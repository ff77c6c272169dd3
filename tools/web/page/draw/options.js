// The fields for the options that the engine lists: the rules, and how to read a file.
import { about } from '../api.js';
import { make, part } from '../dom.js';
import { edit, state } from '../store.js';
import { capital, sentence } from '../words.js';
/** @import {Option} from '../types.js' */

/** @type {Record<string, string | undefined>} */
const labels = { 'square-size': 'Square size, in pixels' };

let fieldCount = 0;

/**
 * A field, and the row that names and explains it. Without a default, it may be left empty.
 * @param {Option} option
 */
export function fieldFor({ name, meaning, default: usual, placeholder, choices, min, max }) {
  const type = min === null ? 'text' : 'number';
  const entries = [...(usual ? [] : ['']), ...(choices ?? [])].map((text) =>
    make('option', {}, text),
  );
  const field = choices
    ? make('select', { name }, ...entries)
    : make('input', { name, type, min, max, placeholder: usual || placeholder });
  const id = `meaning-${++fieldCount}`;
  field.setAttribute('aria-describedby', id);
  const label = make('label', {}, labels[name] ?? capital(name.replaceAll('-', ' ')), field);
  return { field, row: make('div', {}, label, make('small', { id }, sentence(meaning))) };
}

const houseRules = ['crash', 'penalty', 'turns', 'slip', 'wind'];

/** @type {(rule: Option, holder: string) => {rule: Option, field: HTMLInputElement | HTMLSelectElement}} */
function offerRule(rule, holder) {
  const { field, row } = fieldFor(rule);
  field.onchange = () => {
    const { track } = state.sheet;
    if (field.reportValidity())
      edit({ ...track, rules: { ...track.rules, [rule.name]: field.value || null } });
  };
  part(holder).append(row);
  return { rule, field };
}

const fields = about.rules.flatMap((rule) => [
  offerRule(rule, 'rules'),
  ...(houseRules.includes(rule.name) ? [offerRule(rule, 'house-rules')] : []),
]);

export function showRules() {
  for (const { rule, field } of fields) {
    const value = state.sheet.track.rules[rule.name] ?? (rule.choices && rule.default) ?? '';
    if (field !== document.activeElement) field.value = String(value);
  }
}
