// Draws on the canvas. Places are in squares, and sizes in pixels.
import { between, minus, plus, times, turned, unit } from '../geometry.js';
/** @import {Point} from '../types.js' */
/** @import {Camera} from './camera.js' */

/** As in the pictures that the program saves. */
export const colours = {
  paper: '#fffefb',
  outside: '#f5f2e7',
  road: '#ffffff',
  ink: '#1f2a44',
  faint: '#5b6478',
  start: '#15924f',
  checkpoint: '#0b8793',
  passed: '#9a9a9a',
  corridor: '#f5b81c',
  error: '#c8174f',
  warning: '#9a6200',
  cursor: '#1d4fc4',
};

/** @typedef {{fill?: string, stroke?: string, width?: number, dash?: number[], alpha?: number}} Style */

export class Pen {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   */
  constructor(context, camera) {
    this.context = context;
    this.camera = camera;
    this.square = camera.square;
    context.lineCap = context.lineJoin = 'round';
  }

  /**
   * @param {Path2D} path
   * @param {Style} style
   * @param {number} pixel The size of one, in the path's units.
   */
  #paint(path, { fill, stroke, width = 1, dash = [], alpha = 1 }, pixel = 1) {
    const context = this.context;
    context.globalAlpha = alpha;
    if (fill) {
      context.fillStyle = fill;
      context.fill(path, 'evenodd');
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width * pixel;
      context.setLineDash(dash.map((length) => length * pixel));
      context.stroke(path);
    }
    context.globalAlpha = 1;
  }

  /**
   * @param {Path2D} path In squares.
   * @param {Style} style
   * @param {Path2D} [within] Only what lies inside is drawn.
   */
  shape(path, style, within) {
    this.context.save();
    this.context.translate(...this.camera.toScreen([0, 0]));
    this.context.scale(this.square, this.square);
    if (within) this.context.clip(within, 'evenodd');
    this.#paint(path, style, 1 / this.square);
    this.context.restore();
  }

  /** @type {(points: Point[], style: Style) => void} */
  line(points, style) {
    this.#paint(pathOf([points.map(this.camera.toScreen)]), style);
  }

  /** @type {(at: Point, radius: number, style: Style) => void} */
  circle(at, radius, style) {
    const path = new Path2D();
    path.arc(...this.camera.toScreen(at), radius, 0, 2 * Math.PI);
    this.#paint(path, style);
  }

  /** @type {(at: Point, radius: number, style: Style, isTilted?: boolean) => void} */
  box(at, radius, style, isTilted = false) {
    /** @type {Point} */
    let corner = isTilted ? [radius * 1.3, 0] : [radius, radius];
    const corners = Array.from({ length: 5 }, () => this.beside(at, (corner = turned(corner))));
    this.line(corners, style);
  }

  /** @type {(at: Point, radius: number, style: Style) => void} */
  cross(at, radius, style) {
    const size = radius / this.square;
    for (const down of [size, -size])
      this.line([plus(at, [size, down]), minus(at, [size, down])], style);
  }

  /** @type {(from: Point, to: Point, head: number, style: Style) => void} */
  arrow(from, to, head, style) {
    const back = times(unit(minus(from, to)), head / this.square);
    const wing = times(turned(back), 0.7);
    this.line([from, between(from, to, 0.98)], style);
    this.line([plus(plus(to, back), wing), to, minus(plus(to, back), wing)], style);
  }

  /**
   * @param {Point} at
   * @param {string} text
   * @param {{size?: number, fill?: string, halo?: string, weight?: number}} style
   */
  text(at, text, { size = 11, fill = colours.ink, halo, weight = 700 }) {
    const context = this.context;
    const [x, y] = this.camera.toScreen(at);
    context.font = `${weight} ${size}px system-ui, sans-serif`;
    context.textAlign = 'center';
    context.textBaseline = 'alphabetic';
    if (halo) {
      context.strokeStyle = halo;
      context.lineWidth = 4;
      context.setLineDash([]);
      context.strokeText(text, x, y + size * 0.36);
    }
    context.fillStyle = fill;
    context.fillText(text, x, y + size * 0.36);
  }

  /**
   * The place that lies so many pixels from `at`.
   * @type {(at: Point, pixels: Point) => Point}
   */
  beside(at, pixels) {
    return plus(at, times(pixels, 1 / this.square));
  }
}

/** @param {Point[][]} lines */
export function pathOf(lines) {
  const path = new Path2D();
  for (const line of lines.filter((points) => points.length > 0)) {
    path.moveTo(...line[0]);
    for (const point of line) path.lineTo(...point);
  }
  return path;
}
