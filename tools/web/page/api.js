// Asking the server. docs/web.md lists what it answers.
import { showWork, tellFault } from './notices.js';
import { counted, limitInWords } from './words.js';

const progressAfterMs = 500;
const progressEveryMs = 300;
const pageId = Math.random().toString(36).slice(2);

/**
 * @param {string} url
 * @param {RequestInit} [request]
 */
export async function send(url, request) {
  const response = await fetch(url, request).catch(() => {
    throw new Error('The server does not answer. Is "racetrack serve" still running?');
  });
  if (response.ok) return response;
  const fault = await response.json();
  throw new Error(fault.findings?.[0]?.message ?? fault.message);
}

/** What the server offers. The page starts once that is known. @type {import('./types.js').About} */
export const about = await send('api/about').then(
  (response) => response.json(),
  (fault) => {
    tellFault(fault);
    throw fault;
  },
);

/** One kind of work. Its newer request stops its older one, in the page and on the server. */
export class Channel {
  #job;
  #label;
  #isAllOrNothing;
  #serial = 0;
  #isBusy = false;

  /**
   * @param {string} name
   * @param {string} label What it does, for the progress line.
   * @param {{isAllOrNothing?: boolean}} options Whether Cancel discards the answer. It is for work
   *   that the server cannot interrupt, and would deliver all the same.
   */
  constructor(name, label, { isAllOrNothing = false } = {}) {
    this.#job = `job=${pageId}-${name}`;
    this.#label = label;
    this.#isAllOrNothing = isAllOrNothing;
    addEventListener('pagehide', () => this.#stopServer());
  }

  /**
   * JSON, or a Blob for a file. Null if the request went stale meanwhile. Throws at a fault, and at
   * a limit that left no result.
   * @param {string} path Below api/.
   * @param {object | Blob} body
   * @param {Record<string, string>} [settings]
   * @returns {Promise<any>}
   */
  async ask(path, body, settings = {}) {
    const serial = ++this.#serial;
    const isCurrent = () => serial === this.#serial;
    this.#isBusy = true;
    setTimeout(() => this.#followProgress(serial), progressAfterMs);
    try {
      const query = new URLSearchParams({ ...settings, serial: String(serial) });
      const response = await send(`api/${path}?${this.#job}&${query}`, {
        method: 'POST',
        body: body instanceof Blob ? body : JSON.stringify(body),
      });
      const isJson = response.headers.get('Content-Type') === 'application/json';
      const answer = await (isJson ? response.json() : response.blob());
      if (answer.status === 'limit' && answer.message) throw new Error(limitInWords(answer.limit));
      return isCurrent() ? answer : null;
    } catch (fault) {
      if (isCurrent()) throw fault;
      return null;
    } finally {
      if (isCurrent()) this.#rest();
    }
  }

  /** The answer is no longer wanted. */
  drop() {
    this.#stopServer();
    this.#serial++;
    this.#rest();
  }

  #rest() {
    this.#isBusy = false;
    showWork(this, null);
  }

  #stopServer() {
    // With the serial, a cancel that is slow on its way cannot stop the next request.
    if (this.#isBusy) navigator.sendBeacon(`api/cancel?${this.#job}&serial=${this.#serial}`, '');
  }

  /** @param {number} serial */
  async #followProgress(serial) {
    const isUnderWay = () => this.#isBusy && serial === this.#serial;
    let text = `${this.#label}…`;
    const cancel = () => (this.#isAllOrNothing ? this.drop() : this.#stopServer());
    while (isUnderWay()) {
      showWork(this, { text, cancel });
      const progress = await send(`api/progress?${this.#job}`).then(
        (response) => response.json(),
        () => ({}),
      );
      if (progress.expanded > 0) {
        text = `${this.#label}: ${progress.phase}, ${counted(progress.expanded, 'state')}`;
      }
      await new Promise((resolve) => setTimeout(resolve, progressEveryMs));
    }
  }
}
