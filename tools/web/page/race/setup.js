// The form for a new race: its drivers, and its house rules.
import { about } from '../api.js';
import { checking, obstacle } from '../checking.js';
import { button, fill, make, part } from '../dom.js';
import { showRules } from '../draw/options.js';
import { currentGame, state, update } from '../store.js';
import { capital, counted, stockNames } from '../words.js';
/** @import {Driver} from '../types.js' */

const list = part('entrants');

/** @returns {Driver[]} */
export const entrants = () =>
  state.drivers ??
  ['human', 'medium'].map((player, i) => ({ player, name: '', colour: about.colours[i] }));

/** @type {(driver: Driver, i: number) => HTMLElement} */
function rowFor(driver, i) {
  const choices = ['human', ...about.levels].map((value) =>
    make('option', { value }, capital(value)),
  );
  const fields = {
    colour: make('input', { type: 'color' }),
    name: make('input', { maxlength: 24, pattern: '[^,]*', title: 'A name, with no comma' }),
    player: make('select', {}, ...choices),
  };
  for (const [key, field] of Object.entries(fields)) {
    field.ariaLabel = `${capital(key)} of car ${i + 1}`;
    field.value = Reflect.get(driver, key);
    field.oninput = () =>
      update({
        drivers: entrants().map((one, own) => (own === i ? { ...one, [key]: field.value } : one)),
      });
  }
  const onclick = () => update({ drivers: entrants().filter((_, own) => own !== i) });
  const label = `Remove car ${i + 1}`;
  const remove = make('button', { type: 'button', 'aria-label': label, onclick }, '×');
  remove.disabled = entrants().length === 1;
  return make('li', { class: 'line' }, ...Object.values(fields), remove);
}

function hindrance() {
  const [cars, starts] = [entrants().length, checking.report?.starts.length];
  const names = entrants().map(({ name }) => name.trim());
  const twice = names.find((name, i) => name && names.indexOf(name) < i);
  if (twice) return `Two drivers are called ${twice}. Give one another name.`;
  if (cars > 1 && checking.report?.dice)
    return 'Slip, wind and a restart are for one car. Remove the others, or change the rules.';
  if (obstacle() || !starts || starts >= cars) return obstacle();
  const cure = 'Add more with the Start tool of the Draw view, or remove a car.';
  return `This track has ${counted(starts, 'start')}, too few for ${cars} cars. ${cure}`;
}

export function showSetup() {
  const players = entrants().map(({ player }) => player);
  // Rows that stay keep the focus, and what is being typed.
  if (list.childElementCount !== players.length) list.replaceChildren(...entrants().map(rowFor));
  const names = stockNames(players);
  list.querySelectorAll('[pattern]').forEach((field, i) => fill(field, { placeholder: names[i] }));
  part('game-kept').hidden = !state.game || Boolean(currentGame());
  part('race-obstacle').textContent = hindrance();
  showRules();
  part('race-on-switch').hidden = players.length !== 2;
  part('blocks-switch').hidden = players.length !== 2 || !players.includes('perfect');
  button('add-car').disabled = players.length === about.colours.length;
  button('begin').textContent = players.length === 1 ? 'Start' : 'Draw lots and start';
  button('begin').disabled = Boolean(hindrance()) || (checking.isBusy && !checking.report);
  button('copy-game').disabled = button('begin').disabled;
  // The dice would be rolled anew.
  part('copying').hidden = Boolean(checking.report?.dice);
  button('resume').hidden = !currentGame();
}

button('add-car').onclick = () => {
  const drivers = entrants();
  const colour = about.colours.find((free) => drivers.every((one) => one.colour !== free)) ?? '';
  update({
    drivers: [...drivers, { player: drivers[drivers.length - 1].player, name: '', colour }],
  });
};
