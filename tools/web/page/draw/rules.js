// The fields for the rule options, which the server lists.
import { make, part } from '../dom.js';
import { edit, state } from '../store.js';
import { capital } from '../words.js';
/** @import {About} from '../types.js' */

/** @type {{rule: About['rules'][number], field: HTMLInputElement | HTMLSelectElement}[]} */
let fields = [];

/** @param {About['rules'][number]} rule */
function fieldFor(rule) {
  const range = rule.values.match(/from (\d+) to (\d+)/);
  if (range)
    return make('input', {
      type: 'number',
      min: range[1],
      max: range[2],
      placeholder: rule.default,
    });
  return make(
    'select',
    {},
    ...rule.values.split(/, | or /).map((value) => make('option', {}, value)),
  );
}

/** @param {About['rules']} rules */
export function makeRuleFields(rules) {
  fields = rules.map((rule) => ({ rule, field: fieldFor(rule) }));
  for (const { rule, field } of fields) {
    field.onchange = () => {
      const { track } = state.sheet;
      if (field.reportValidity())
        edit({ ...track, rules: { ...track.rules, [rule.name]: field.value || null } });
    };
    part('rules').append(
      make('label', { title: rule.meaning }, capital(rule.name.replace('-', ' ')), field),
    );
  }
}

export function showRules() {
  for (const { rule, field } of fields) {
    const unset = field instanceof HTMLSelectElement ? rule.default : '';
    const value = String(state.sheet.track.rules[rule.name] ?? unset);
    if (field !== document.activeElement) field.value = value;
  }
}
