// Messages and progress, shown below the panel, where they hide nothing, or in an open dialog.
import { all, button, part } from './dom.js';
import { sentence } from './words.js';

const toast = part('toast');
const progress = part('progress');
const [notices] = all('.notices');
const [main] = all('main');
let toastTimer = 0;
/** Whether the message comes of what is being done just now. */
let isFresh = false;

/** @type {Map<object, {text: string, cancel: () => void}>} */
const works = new Map();

function bringToFront() {
  const holder = document.querySelector('dialog[open]') ?? main;
  if (notices.parentElement !== holder) holder.append(notices);
}

/** @param {string} message */
export function tell(message) {
  bringToFront();
  toast.textContent = sentence(message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), 3000 + 50 * message.length);
  isFresh = true;
  setTimeout(() => (isFresh = false));
}

export function dropOldMessage() {
  if (!isFresh) toast.replaceChildren();
}

export const tellFault = (/** @type {Error} */ fault) => tell(fault.message);

/**
 * @param {object} owner
 * @param {{text: string, cancel: () => void} | null} work Null once it has ended.
 */
export function showWork(owner, work) {
  if (work) works.set(owner, work);
  else works.delete(owner);
  bringToFront();
  progress.hidden = works.size === 0;
  part('progress-text').textContent = [...works.values()].at(-1)?.text ?? '';
}

button('cancel').onclick = () => works.forEach((work) => work.cancel());
for (const alert of all('[role=alert]')) {
  const reveal = () => alert.scrollIntoView({ block: 'nearest' });
  new MutationObserver(reveal).observe(alert, { childList: true });
}
for (const dialog of all('dialog')) dialog.addEventListener('close', bringToFront);
