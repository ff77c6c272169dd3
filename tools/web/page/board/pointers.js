// Mouse, pen and fingers on the canvas. One draws or pans, and two pan and zoom.
import { between, clamp, distance, minus } from '../geometry.js';
import { board, camera, canvas, moveCamera } from './board.js';
/** @import {Point} from '../types.js' */

const tapPixels = 6;

/** @type {Map<number, Point>} */
const pointers = new Map();
/** @type {import('./board.js').Gesture | null} */
let gesture = null;
/** Where the pointer went down, as long as this may be a tap. @type {Point | null} */
let tapAt = null;
/** Of a tap that has ended. The click that follows it tells a double one apart. @type {Point | null} */
let tapped = null;
let isStylusDown = false;

/** @type {(event: MouseEvent) => Point} */
function pixelOf(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** @param {PointerEvent} event */
function press(event) {
  // A hand rests on the glass while its stylus draws.
  if (isStylusDown) return;
  if (event.pointerType === 'pen') pointers.clear();
  isStylusDown = event.pointerType === 'pen';
  const pixel = pixelOf(event);
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pixel);
  gesture?.cancel();
  gesture = tapAt = tapped = null;
  if (pointers.size > 1 || event.button !== 0) return;
  const reach = (event.pointerType === 'touch' ? 16 : 10) / camera.square;
  gesture = board.view?.begin?.(camera.toPaper(pixel), reach) ?? null;
  if (!gesture) tapAt = pixel;
}

/** @param {PointerEvent} event */
function drag(event) {
  const pixel = pixelOf(event);
  const before = pointers.get(event.pointerId);
  if (event.pointerType !== 'touch') board.view?.hover?.(camera.toPaper(pixel));
  if (!before || (tapAt && distance(tapAt, pixel) < tapPixels)) return;
  tapAt = null;
  pointers.set(event.pointerId, pixel);
  if (gesture) {
    const steps = event.getCoalescedEvents?.() ?? [];
    for (const step of steps.length > 0 ? steps : [event])
      gesture.moveTo(camera.toPaper(pixelOf(step)));
    return;
  }
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  moveCamera(() => {
    if (!other) return camera.pan(minus(pixel, before));
    camera.pan(minus(between(pixel, other), between(before, other)));
    camera.zoom(distance(pixel, other) / (distance(before, other) || 1), between(pixel, other));
  });
}

/** @param {PointerEvent} event */
function release(event) {
  if (!pointers.delete(event.pointerId)) return;
  if (event.type === 'pointercancel') {
    gesture?.cancel();
  } else {
    gesture?.end();
    tapped = tapAt && camera.toPaper(tapAt);
  }
  gesture = tapAt = null;
  isStylusDown = false;
}

/** @param {WheelEvent} event */
function zoomByWheel(event) {
  event.preventDefault();
  // A touchpad's pinch comes as small turns of the wheel with Ctrl held.
  const turn = event.deltaY * (event.deltaMode === 0 ? 1 : 30) * (event.ctrlKey ? 5 : 1);
  moveCamera(() => camera.zoom(Math.exp(-clamp(turn, -150, 150) / 600), pixelOf(event)));
}

canvas.onpointerdown = press;
canvas.onpointermove = drag;
canvas.onpointerup = canvas.onpointercancel = release;
canvas.onclick = () => {
  if (tapped) board.view?.tap?.(tapped);
  tapped = null;
};
canvas.onpointerleave = () => board.view?.hover?.(null);
canvas.oncontextmenu = (event) => event.preventDefault();
canvas.addEventListener('wheel', zoomByWheel, { passive: false });

/** @type {Record<string, Point | undefined>} */
export const arrowKeys = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
