// What holds for every control: an action is not repeated by accident, and the focus is not lost.
import { all } from './dom.js';

// Between the halves of a double click.
const longestPauseMs = 600;
const reachPixels = 12;

/** Whether a held key may work a control again and again. @param {Element} control */
export const mayRepeat = (control) => Boolean(control.closest('[data-repeats]'));

/** @param {Event} event */
function refuse(event) {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * A held Enter or Space works a control once. The second click of a double click does nothing
 * within `data-once`, nor to a control that the first click brought under the pointer.
 */
export function refuseRepeats() {
  /** @type {Element | null} */
  let clicked = null;
  /** @param {MouseEvent} event */
  const sift = (event) => {
    const { target } = event;
    const control =
      target instanceof Element ? target.closest('button, canvas, label, summary') : null;
    if (event.detail === 1) clicked = control;
    if (event.detail < 2 || !control) return;
    if (control !== clicked || control.closest('[data-once]')) refuse(event);
  };
  let inDialog = { time: -Infinity, x: 0, y: 0 };
  /** The paper is drawn on at a press, which has no count. @param {PointerEvent} event */
  const siftPress = (event) => {
    const { target, x, y } = event;
    const isNear = Math.hypot(x - inDialog.x, y - inDialog.y) < reachPixels;
    if (target instanceof Element && target.closest('dialog'))
      inDialog = { time: Date.now(), x, y };
    else if (isNear && Date.now() - inDialog.time < longestPauseMs) refuse(event);
  };
  /** @param {KeyboardEvent} event */
  const hold = (event) => {
    const { key, target } = event;
    if (!event.repeat || !(target instanceof Element) || mayRepeat(target)) return;
    if (key === 'Enter' || (key === ' ' && target.matches('button, canvas'))) refuse(event);
  };
  addEventListener('click', sift, { capture: true });
  addEventListener('pointerdown', siftPress, { capture: true });
  addEventListener('keydown', hold, { capture: true });
}

/** @param {Element | null} element */
const canHoldFocus = (element) =>
  element !== document.body && element?.getClientRects().length && !element.matches(':disabled');

/**
 * When the focused control is hidden, disabled or removed, the focus goes to the nearest thing
 * that held it. Tab goes on from there, and no key works another button by surprise.
 */
export function keepFocus() {
  /** The control, and then what it was in. @type {HTMLElement[]} */
  let nest = [];
  addEventListener('focusin', (event) => {
    const path = event.composedPath().filter((node) => node instanceof HTMLElement);
    nest = [...path.slice(0, path.indexOf(document.body)), ...all('aside')];
  });
  const rescue = () => {
    if (nest.length === 0 || canHoldFocus(document.activeElement) || canHoldFocus(nest[0])) return;
    const holder = nest.find(canHoldFocus);
    if (holder && holder.tabIndex < 0) holder.tabIndex = -1;
    holder?.focus({ preventScroll: true });
  };
  const attributeFilter = ['hidden', 'disabled', 'open'];
  new MutationObserver(rescue).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter,
  });
}
