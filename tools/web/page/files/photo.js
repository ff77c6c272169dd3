// Fitting a photo under the paper by hand, so that its squares lie on the paper's.
import { holdStill, repaint } from '../board/board.js';
import { make } from '../dom.js';
import { minus, plus, rounded, times } from '../geometry.js';
import { state, updateWithUndo } from '../store.js';
/** @import {Gesture} from '../board/board.js' */
/** @import {Photo, Point} from '../types.js' */

/** @type {(photo: Photo, by: Point) => Photo} */
const moved = (photo, by) => ({ ...photo, from: plus(photo.from, by), to: plus(photo.to, by) });

/** @type {(photo: Photo, across: number) => Photo} */
function resized(photo, across) {
  const size = minus(photo.to, photo.from);
  return { ...photo, to: plus(photo.from, times(size, across / size[0])) };
}

/** For a photo whose squares are only guessed, so that fitting starts from round numbers. @param {Photo} photo */
export const inWholeSquares = (photo) =>
  resized(moved(photo, minus([0, 0], photo.from)), Math.round(photo.to[0] - photo.from[0]));

/** @type {{name: string, min: number, read: (photo: Photo) => number, write: (photo: Photo, value: number) => Photo}[]} */
const measures = [
  { name: 'Squares across', min: 1, read: ({ from, to }) => to[0] - from[0], write: resized },
  ...['Left edge', 'Top edge'].map((name, axis) => ({
    name,
    min: -4000,
    read: (/** @type {Photo} */ photo) => photo.from[axis],
    write: (/** @type {Photo} */ photo, /** @type {number} */ value) =>
      moved(photo, times(axis ? [0, 1] : [1, 0], value - photo.from[axis])),
  })),
  {
    name: 'Turn, in degrees',
    min: -360,
    read: ({ turn = 0 }) => turn,
    write: (photo, turn) => ({ ...photo, turn }),
  },
];

/** @type {(at: Point, before: Photo) => Gesture} */
function drag(at, before) {
  holdStill();
  let photo = before;
  // Only the end of the drag is stored, and is a step to undo.
  const show = (/** @type {Photo} */ shown) => {
    if (state.photo?.url === before.url) state.photo = shown;
    repaint();
  };
  return {
    moveTo: (next) => show((photo = moved(before, rounded(minus(next, at), 100)))),
    cancel: () => show(before),
    end() {
      show(before);
      if (photo !== before && state.photo === before) updateWithUndo({ photo });
    },
  };
}

/**
 * Controls for `state.photo`. A view puts `element` in its panel, calls `refresh` with its own, and
 * offers each drag to `begin`.
 */
export function photoFitter() {
  const fields = measures.map(({ name, min, read, write }) => {
    const field = make('input', { type: 'number', min, max: 4000, step: 'any', required: '' });
    field.onchange = () => {
      if (state.photo && field.reportValidity())
        updateWithUndo({ photo: write(state.photo, field.valueAsNumber) });
    };
    return { field, read, label: make('label', {}, name, field) };
  });
  const grip = make('button', { class: 'plain', 'aria-pressed': 'false' }, 'Drag the photo');
  const isHeld = () => grip.getAttribute('aria-pressed') === 'true';
  const hold = (/** @type {boolean} */ held) => grip.setAttribute('aria-pressed', String(held));
  grip.onclick = () => hold(!isHeld());
  const advice =
    'Count the squares across the whole photo, then turn and move it until its lines meet these.';
  const labels = fields.map(({ label }) => label);
  /** @type {HTMLDetailsElement} */
  const element = make(
    'details',
    { class: 'photo-fitter', ontoggle: () => element.open || hold(false) },
    make('summary', {}, 'Fit the photo'),
    make('div', { class: 'fields' }, make('small', {}, advice), ...labels, grip),
  );
  let url = '';
  return {
    element,
    release: () => hold(false),
    /** @type {(at: Point) => Gesture | null} */
    begin: (at) => (isHeld() && state.photo ? drag(at, state.photo) : null),
    refresh() {
      const { photo, sheet } = state;
      element.hidden = !photo || !state.showPhoto;
      if (element.hidden || photo?.url !== url) hold(false);
      if (!photo) return;
      // With nothing traced, its squares may not be known.
      if (photo.url !== url) element.open = 'walls' in sheet.track && !sheet.track.walls.length;
      url = photo.url;
      for (const { field, read } of fields)
        if (field !== document.activeElement) field.value = String(Number(read(photo).toFixed(2)));
    },
  };
}
