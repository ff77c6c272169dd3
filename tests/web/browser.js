// The page in Chromium, with helpers that act as a user would.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import playwright from 'playwright-core';
import { patienceMs, withServer } from './server.js';

/** With RACETRACK_PAGE, the tests open that single file in place of the server's page. */
export const singleFile = process.env.RACETRACK_PAGE;

export const desktop = { viewport: { width: 1280, height: 800 } };
export const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

function findProgram(name, variable) {
  const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const found = process.env[variable] ?? paths.find((path) => existsSync(path));
  if (!found) throw new Error(`there is no ${name} on the PATH; install it, or set ${variable}`);
  return found;
}

export const chromium = (...flags) =>
  playwright.chromium.launch({
    executablePath: findProgram('chromium', 'CHROMIUM'),
    args: ['--disable-gpu', '--disable-quic', ...flags],
    timeout: patienceMs,
  });

/** Through WebDriver BiDi, as Playwright's usual way needs a patched Firefox. */
export const firefox = () =>
  playwright._bidiFirefox.launch({
    channel: 'moz-firefox',
    executablePath: findProgram('firefox-esr', 'FIREFOX'),
    timeout: patienceMs,
  });

/** Chromium logs each refusal as an error, and the page expects those of a game's file. */
const isFault = (message) =>
  message.type() === 'error' &&
  !(/api\/open-game/.test(message.location().url) && /422/.test(message.text()));

/** By launcher. Tests that follow one another share a browser, each in a profile of its own. */
const browsers = new Map();
let closing;

function closeWhenIdle() {
  closing = setTimeout(() => {
    for (const browser of browsers.values()) browser.close();
    browsers.clear();
  }, 200);
}

/**
 * Runs `work` on a first visit to a new server. It fails if the page logs an error, or asks any
 * other server for anything.
 * @param {import('playwright-core').BrowserContextOptions & {launch?: Function}} device
 * @param {(visit: Visit) => Promise<void>} work
 * @param {string[]} flags For the server.
 */
export function withPage({ launch = chromium, ...device }, work, flags = ['--time-limit', '600']) {
  clearTimeout(closing);
  return withServer(flags, async (server) => {
    if (!browsers.has(launch)) browsers.set(launch, await launch());
    const page = await browsers.get(launch).newPage({ reducedMotion: 'reduce', ...device });
    try {
      page.setDefaultTimeout(patienceMs);
      const faults = [];
      page.on('console', (message) => isFault(message) && faults.push(message.text()));
      page.on('pageerror', (error) => faults.push(error.stack));
      page.on('request', (request) => {
        if (/^http/.test(request.url()) && !request.url().startsWith(server.url))
          faults.push(request.url());
      });
      const visit = new Visit(page, server);
      await page.goto(singleFile ? pathToFileURL(singleFile).href : server.url);
      try {
        await visit.sees('#verdict', /moves at best/);
        await work(visit);
      } finally {
        assert.deepEqual(faults, []);
      }
    } finally {
      await page.close();
    }
  }).finally(closeWhenIdle);
}

export class Visit {
  /**
   * @param {import('playwright-core').Page} page
   * @param {import('./server.js').Server} server
   */
  constructor(page, server) {
    this.page = page;
    this.server = server;
  }

  /** Waits for an element to show a text, and returns all of its text. */
  async sees(/** @type {string} */ selector, /** @type {RegExp | string} */ text) {
    const found = this.page
      .locator(`${selector}:not([aria-busy=true])`)
      .filter({ hasText: text })
      .first();
    await found.waitFor();
    return found.textContent();
  }

  /** @param {string} name A button's. */
  press(name) {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  /** @type {(name: string, content: string | Buffer) => Promise<void>} */
  async open(name, content) {
    const file = { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
    await this.press('Open');
    await this.page.locator('#track-file').setInputFiles(file);
  }

  /** What the page would keep through a reload. */
  state() {
    return this.page.evaluate(() => globalThis.racetrack.state);
  }

  /** Where places on the paper are in the window, once it is at rest. @param {number[][]} points */
  pixelsOf(points) {
    return this.page.evaluate(async (places) => {
      const { camera } = globalThis.racetrack;
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      const { left, top } = document.querySelector('#board').getBoundingClientRect();
      return places.map(camera.toScreen).map(([x, y]) => ({ x: x + left, y: y + top }));
    }, points);
  }

  /** The side of a square, in pixels. */
  async square() {
    const [a, b] = await this.pixelsOf([0, 1].map((x) => [x, 0]));
    return b.x - a.x;
  }

  /**
   * From now on, also after a reload, requests that match wait on their way to the engine, until
   * the function that is returned lets them go. @param {RegExp} pattern
   */
  async holdBack(pattern) {
    const hold = (source) => {
      const released = new Promise((resolve) => (globalThis.release = resolve));
      const pass = async (request) => new RegExp(source).test(request) && released;
      const { fetch } = globalThis;
      const { postMessage } = Worker.prototype;
      globalThis.fetch = (url, init) => pass(`${url} ${init?.body}`).then(() => fetch(url, init));
      Worker.prototype.postMessage = function (message, handed) {
        const request = new TextDecoder().decode(message.bytes);
        pass(request).then(() => postMessage.call(this, message, handed));
      };
    };
    await this.page.addInitScript(hold, pattern.source);
    await this.page.evaluate(hold, pattern.source);
    return () => this.page.evaluate(() => globalThis.release());
  }

  /** With the mouse. One point is a click. @param {number[][]} points */
  async stroke(points) {
    const [first, ...rest] = await this.pixelsOf(points);
    await this.page.mouse.move(first.x, first.y);
    await this.page.mouse.down();
    for (const { x, y } of rest) await this.page.mouse.move(x, y);
    await this.page.mouse.up();
  }

  /** With fingers, which move together. @param {...number[][]} lines */
  async touch(...lines) {
    const fingers = await Promise.all(lines.map((line) => this.pixelsOf(line)));
    const session = await this.page.context().newCDPSession(this.page);
    for (const i of fingers[0].keys()) {
      const touchPoints = fingers.map((pixels, id) => ({ ...pixels[i], id }));
      await session.send('Input.dispatchTouchEvent', {
        type: i === 0 ? 'touchStart' : 'touchMove',
        touchPoints,
      });
    }
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }

  /** Red, green and blue of the canvas at a place on the paper. @param {number[]} point */
  async colourAt(point) {
    const [pixel] = await this.pixelsOf([point]);
    return this.page.evaluate(({ x, y }) => {
      const canvas = document.querySelector('#board');
      const { left, top } = canvas.getBoundingClientRect();
      const at = [x - left, y - top].map((css) => css * devicePixelRatio);
      return [
        ...canvas
          .getContext('2d')
          .getImageData(...at, 1, 1)
          .data.slice(0, 3),
      ];
    }, pixel);
  }
}

/** Part of an ellipse, clockwise from one angle to another, in degrees from the right. */
export function arc([x, y], [across, down], from = 0, to = 360) {
  const steps = Math.ceil((to - from) / 15);
  return Array.from({ length: steps + 1 }, (_, i) => {
    const angle = ((from + ((to - from) * i) / steps) * Math.PI) / 180;
    return [x + across * Math.cos(angle), y + down * Math.sin(angle)];
  });
}
