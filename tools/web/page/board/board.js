// The canvas: it paints the track with the present view over it, and pans and zooms.
import { checking } from '../checking.js';
import { button, find, part } from '../dom.js';
import { between, boxAround, clamp } from '../geometry.js';
import { state } from '../store.js';
import { boundsOf } from '../track.js';
import { Camera } from './camera.js';
import { paintAxes, paintTrack } from './paint_track.js';
import { Pen } from './pen.js';
/** @import {Point, Track} from '../types.js' */

/**
 * A line that is being drawn.
 * @typedef {{moveTo: (at: Point) => void, end: () => void, cancel: () => void}} Gesture
 */
/**
 * What the board and the page ask of Draw, Race and Review.
 * @typedef {object} View
 * @property {() => void} enter
 * @property {() => void} leave
 * @property {(change: import('../store.js').Change) => void} refresh
 * @property {(pen: Pen) => void} paint
 * @property {() => Point[] | undefined} [corridor] Nodes to shade, under the walls.
 * @property {() => import('./paint_track.js').Progress | undefined} [progress]
 * @property {(event: KeyboardEvent) => boolean} press Whether the key was its own.
 * @property {() => Track | null} [preview] To paint in place of the track.
 * @property {(at: Point, reach: number) => Gesture | null} [begin] Without one, a drag pans.
 *   `reach` is how far off the pointer may be, in squares.
 * @property {(at: Point) => void} [tap]
 * @property {(at: Point | null) => void} [hover]
 */

const glideMs = 260;

export const canvas = find('board', HTMLCanvasElement);
export const camera = new Camera();
export const board = {
  view: /** @type {View | null} */ (null),
  /** Then a race leaves the size of the squares alone. */
  isZoomedByHand: false,
};

const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
const image = new Image();
let frame = 0;
/** While it is, the track is fitted anew when the canvas changes its size. */
let isFitted = true;
/** @type {{from: Point, to: Point, squares: Point, began: number} | null} */
let glide = null;

function advanceGlide() {
  if (!glide) return;
  const prefersStillness = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const share = prefersStillness ? 1 : clamp((performance.now() - glide.began) / glideMs, 0, 1);
  const eased = share * (2 - share);
  camera.centre = between(glide.from, glide.to, eased);
  camera.square = glide.squares[0] + (glide.squares[1] - glide.squares[0]) * eased;
  if (share === 1) glide = null;
  else repaint();
}

function photoToShow() {
  if (!state.photo || !state.showPhoto) return undefined;
  if (image.src !== state.photo.url) image.src = state.photo.url;
  return image.complete && image.naturalWidth > 0 ? { ...state.photo, image } : undefined;
}

function paint() {
  frame = 0;
  advanceGlide();
  context.setTransform(canvas.width / camera.size[0], 0, 0, canvas.height / camera.size[1], 0, 0);
  const pen = new Pen(context, camera);
  const track = board.view?.preview?.() ?? state.sheet.track;
  paintTrack(pen, track, checking.report, {
    photo: photoToShow(),
    corridor: board.view?.corridor?.(),
    progress: board.view?.progress?.(),
  });
  board.view?.paint(pen);
  paintAxes(pen);
}

export function repaint() {
  frame ||= requestAnimationFrame(paint);
}

/** In pixels: what the tools and the tip cover. */
function margins() {
  if (matchMedia('(max-width: 720px), (max-height: 480px)').matches)
    return { left: 26, top: 26, right: 14, bottom: 14 };
  return { left: state.view === 'draw' ? 130 : 50, top: 40, right: 70, bottom: 54 };
}

function wholeSheet() {
  /** @type {Point} */
  const blank = camera.size[0] > camera.size[1] ? [45, 32] : [24, 30];
  const { photo } = state;
  return boundsOf(state.sheet.track) ?? boxAround(photo ? [photo.from, photo.to] : [[0, 0], blank]);
}

export function fit() {
  glide = null;
  camera.fit(wholeSheet(), margins());
  isFitted = true;
  repaint();
}

/** @param {(camera: Camera) => void} move */
export function moveCamera(move) {
  glide = null;
  isFitted = false;
  const { square } = camera;
  move(camera);
  board.isZoomedByHand ||= camera.square !== square;
  repaint();
}

/** Keeps the paper where it is from now on, as one who draws on it expects. */
export function holdStill() {
  isFitted = false;
}

/** Whether the zoom buttons cover a pixel of the canvas, or a car on it. @param {Point} pixel */
function isCovered([x, y]) {
  const { offsetLeft, offsetTop } = part('zoom');
  return x > offsetLeft - 14 && y > offsetTop - 14;
}

/**
 * Glides so that the points are in view, unless they are.
 * @param {Point[]} points
 * @param {number} leastSquare In pixels. Smaller squares are enlarged, as far as the points fit.
 */
export function bringIntoView(points, leastSquare = 0) {
  const edge = Math.min(36, camera.size[0] / 10, camera.size[1] / 10);
  const box = boxAround(points);
  const fitting = camera.squareFor(box, { left: edge, top: edge, right: edge, bottom: edge });
  const wish = camera.square < leastSquare ? leastSquare * 1.3 : camera.square;
  const square = Math.min(wish, Math.max(fitting, 1));
  const isSeen = (/** @type {Point} */ point) =>
    camera.shows(point, edge - 12) && !isCovered(camera.toScreen(point));
  if (!glide && square === camera.square && points.every(isSeen)) return;
  // Along an axis on which the whole track fits, or near its end, empty paper is left out.
  const [low, high] = boxAround([...wholeSheet(), ...box]);
  const [x, y] = between(...box).map((wanted, axis) => {
    const half = (camera.size[axis] / 2 - edge) / square;
    const [from, to] = [low[axis], high[axis]];
    return to - from < 2 * half ? (from + to) / 2 : clamp(wanted, from + half, to - half);
  });
  const there = Object.assign(new Camera(), { centre: [x, y], square, size: camera.size });
  glide = {
    from: camera.centre,
    to: points.map(there.toScreen).some(isCovered) ? between(...box) : [x, y],
    squares: [camera.square, square],
    began: performance.now(),
  };
  isFitted = false;
  repaint();
}

/** Takes the canvas's size from the layout. */
export function measure() {
  const { width, height } = canvas.getBoundingClientRect();
  if (width === 0 || height === 0) return;
  camera.size = [width, height];
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  if (isFitted) camera.fit(wholeSheet(), margins());
  cancelAnimationFrame(frame);
  paint();
}

export const zoomBy = (/** @type {number} */ factor) => moveCamera(() => camera.zoom(factor));

image.onload = repaint;
new ResizeObserver(measure).observe(canvas);
button('zoom-in').onclick = () => zoomBy(1.4);
button('zoom-out').onclick = () => zoomBy(1 / 1.4);
button('zoom-fit').onclick = () => {
  board.isZoomedByHand = true;
  fit();
};
