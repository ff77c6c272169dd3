// Undo and Redo. They stand in the header, since a drawing or a game can be replaced in any view.
import { button, fill } from '../dom.js';
import { tell } from '../notices.js';
import { future, past, redo, state, undo, watchers } from '../store.js';

const ways = [
  { control: button('undo'), steps: past, take: undo },
  { control: button('redo'), steps: future, take: redo },
];

for (const { control, steps, take } of ways) {
  // Elsewhere a stroke would go unseen, and Undo could be taken for Take back.
  const isOffered = () => Boolean(state.view === 'draw' ? steps.length : steps.at(-1)?.replaces);
  // Unlike `disabled`, this keeps the focus.
  const refresh = () => fill(control, { 'aria-disabled': String(!isOffered()) });
  control.onclick = () => {
    if (!isOffered()) return;
    const { replaces } = steps[steps.length - 1];
    take();
    if (replaces && take === undo) tell(`The earlier ${replaces} is back`);
  };
  button('new').before(control);
  watchers.push(refresh);
  refresh();
}
