// Undo and Redo. They stand in the header, since a drawing or a game can be replaced in any view.
import { button } from './dom.js';
import { tell } from './notices.js';
import { future, past, redo, state, undo } from './store.js';

const ways = [
  { control: button('undo'), steps: past, take: undo },
  { control: button('redo'), steps: future, take: redo },
];

/**
 * Outside Draw a stroke would go unseen, and Undo could be taken for Take back.
 * @param {import('./store.js').Step[]} steps
 */
const isOffered = (steps) => Boolean(state.view === 'draw' ? steps.length : steps.at(-1)?.replaces);

export function showUndo() {
  // Unlike `disabled`, this keeps the focus.
  for (const { control, steps } of ways) control.ariaDisabled = String(!isOffered(steps));
}

for (const { control, steps, take } of ways) {
  control.onclick = () => {
    if (!isOffered(steps)) return;
    const { replaces } = steps[steps.length - 1];
    take();
    if (replaces && take === undo) tell(`The earlier ${replaces} is back`);
  };
}
