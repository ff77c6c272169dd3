// When the first half of a double click closes a dialog, the second must not work what lay under it.

const longestPauseMs = 600;
const reachPixels = 12;

let last = { time: -Infinity, x: 0, y: 0 };

/** @param {MouseEvent} event */
function guard(event) {
  const { type, target, clientX: x, clientY: y } = event;
  // A click without a count came from a key or from the page.
  if (type === 'click' && event.detail === 0) return;
  if (target instanceof Element && target.closest('dialog')) {
    last = { time: Date.now(), x, y };
  } else if (
    Date.now() - last.time < longestPauseMs &&
    Math.hypot(x - last.x, y - last.y) < reachPixels
  ) {
    event.stopPropagation();
    event.preventDefault();
  }
}

addEventListener('pointerdown', guard, true);
addEventListener('click', guard, true);
