// A grid's symbols or a picture's colours, each with a role that a click changes.
import { make } from '../dom.js';
/** @import {GridSymbol} from '../types.js' */

const roles = ['wall', 'road', 'start', 'finish', 'checkpoint'];

/**
 * @param {GridSymbol[]} symbols
 * @param {HTMLInputElement | HTMLSelectElement} field Holds the legend, and keeps its heading.
 */
export function legendPicker(symbols, field) {
  const chosen = symbols
    .map((symbol) => ({ ...symbol }))
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const write = () => {
    const heading = field.value.split(',').filter((part) => part.trim().startsWith('heading='));
    field.value = [...chosen.map(({ role, name }) => `${role}=${name}`), ...heading].join(',');
  };
  const buttons = chosen.map((symbol) => {
    const isColour = /^#[0-9a-f]{6}$/.test(symbol.name);
    const sample = make('code', {}, isColour ? '' : symbol.name);
    if (isColour) sample.style.background = symbol.name;
    const role = make('span', { 'aria-live': 'polite' }, symbol.role);
    const onclick = () => {
      role.textContent = symbol.role = roles[(roles.indexOf(symbol.role) + 1) % roles.length];
      write();
    };
    const title = `${symbol.name}: ${symbol.cells.toLocaleString('en')} times`;
    return make('button', { type: 'button', class: 'plain', title, onclick }, sample, role);
  });
  const tip = make('p', { class: 'note' }, 'Click each until it shows its role.');
  return make('div', { class: 'symbols', role: 'group', 'aria-label': 'Roles' }, tip, ...buttons);
}
