// The colours of the cars that are showing: for the canvas, and as the classes seat-0 and on.
import { about } from '../api.js';
import { make } from '../dom.js';
import { colours } from './pen.js';

/** By seat: the colour, one for a letter on it, and one to write in. @type {{body: string, letter: string, text: string}[]} */
export const liveries = [];

const sheet = new CSSStyleSheet();
document.adoptedStyleSheets.push(sheet);
const mixer = /** @type {CanvasRenderingContext2D} */ (make('canvas').getContext('2d'));

/** @param {string} colour */
function liveryOf(colour) {
  // A canvas turns a colour's name into digits.
  mixer.fillStyle = colour;
  const body = mixer.fillStyle;
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(body.slice(at, at + 2), 16));
  const isPale = 0.3 * red + 0.59 * green + 0.11 * blue > 160;
  return { body, letter: isPale ? colours.ink : colours.road, text: isPale ? colours.ink : body };
}

/** @param {string[]} chosen A seat without one has its usual colour. */
export function wear(chosen = []) {
  about.colours.forEach((usual, seat) => (liveries[seat] = liveryOf(chosen[seat] || usual)));
  const rules = liveries.map(
    ({ body, letter, text }, seat) =>
      `.seat-${seat} { --body: ${body}; --letter: ${letter}; --tone: ${text} }`,
  );
  sheet.replaceSync(rules.join(''));
}
