// Which part of the paper the canvas shows.
import { between, clamp, minus, plus, times } from '../geometry.js';
/** @import {Box, Point} from '../types.js' */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Margins In pixels. */

const smallestSquare = 0.02;
const largestSquare = 120;

export class Camera {
  /** The place on the paper that is in the middle. @type {Point} */
  centre = [0, 0];
  /** Pixels a square. */
  square = 20;
  /** Of the canvas, in CSS pixels. @type {Point} */
  size = [1, 1];

  /** @type {(point: Point) => Point} */
  toScreen = (point) => plus(times(minus(point, this.centre), this.square), times(this.size, 0.5));
  /** @type {(pixel: Point) => Point} */
  toPaper = (pixel) =>
    plus(times(minus(pixel, times(this.size, 0.5)), 1 / this.square), this.centre);

  /** @param {Point} pixels */
  pan(pixels) {
    this.centre = minus(this.centre, times(pixels, 1 / this.square));
  }

  /**
   * @param {number} factor
   * @param {Point} pixel Stays over the same place.
   */
  zoom(factor, pixel = times(this.size, 0.5)) {
    const anchor = this.toPaper(pixel);
    this.square = clamp(this.square * factor, smallestSquare, largestSquare);
    this.pan(minus(pixel, this.toScreen(anchor)));
  }

  /**
   * The largest square at which `box` fits.
   * @type {(box: Box, margins: Margins) => number}
   */
  squareFor([low, high], margins) {
    const across = (this.size[0] - margins.left - margins.right) / (high[0] - low[0] || 1);
    const down = (this.size[1] - margins.top - margins.bottom) / (high[1] - low[1] || 1);
    return clamp(Math.min(across, down), smallestSquare, largestSquare / 2);
  }

  /** @type {(box: Box, margins: Margins) => void} */
  fit(box, margins) {
    this.square = this.squareFor(box, margins);
    this.centre = between(...box);
    this.pan([(margins.left - margins.right) / 2, (margins.top - margins.bottom) / 2]);
  }

  /**
   * @param {Point} point
   * @param {number} margin In pixels.
   */
  shows(point, margin) {
    return this.toScreen(point).every((at, axis) => at >= margin && at <= this.size[axis] - margin);
  }
}
