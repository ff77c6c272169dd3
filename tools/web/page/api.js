// Asking the engine. docs/json.md lists what it answers.
import { showWork, tellFault } from './notices.js';
import { describeEngine, start } from './transport.js';
import { counted, limitInWords } from './words.js';
/** @import {Work} from './types.js' */

export { bundledTrack } from './transport.js';

const progressAfterMs = 500;
const progressEveryMs = 300;

/** What the engine offers. The page starts once that is known. */
export const about = await describeEngine().catch((fault) => {
  tellFault(fault);
  throw fault;
});

/** One kind of work. Its newer request stops its older one. */
export class Channel {
  #name;
  #label;
  #isAllOrNothing;
  /** The request whose answer is awaited. @type {Work | null} */
  #work = null;

  /**
   * @param {string} name
   * @param {string} label What it does, for the progress line.
   * @param {{isAllOrNothing?: boolean}} options Whether Cancel discards the answer. It is for work
   *   that the server cannot interrupt, and would deliver all the same.
   */
  constructor(name, label, { isAllOrNothing = false } = {}) {
    this.#name = name;
    this.#label = label;
    this.#isAllOrNothing = isAllOrNothing;
    addEventListener('pagehide', () => this.#work?.stop());
  }

  /**
   * JSON, or a Blob for a file. Null if the request went stale meanwhile. Throws at a fault, and at
   * a limit that left no result.
   * @param {string} command
   * @param {object | Blob} body
   * @param {Record<string, string>} [settings]
   * @returns {Promise<any>}
   */
  async ask(command, body, settings = {}) {
    const work = start(this.#name, command, body, settings);
    const isCurrent = () => work === this.#work;
    this.#work = work;
    setTimeout(() => this.#followProgress(work), progressAfterMs);
    try {
      const answer = await work.answer;
      if (answer.status === 'error' && answer.cause)
        throw new Error(answer.findings?.[0]?.message ?? answer.message);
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
    this.#work?.stop();
    this.#rest();
  }

  #rest() {
    this.#work = null;
    showWork(this, null);
  }

  /** @param {Work} work */
  async #followProgress(work) {
    let text = `${this.#label}…`;
    const cancel = () => (this.#isAllOrNothing ? this.drop() : work.stop());
    while (work === this.#work) {
      showWork(this, { text, cancel });
      const { phase, expanded = 0 } = await work.progress();
      if (expanded > 0) text = `${this.#label}: ${phase}, ${counted(expanded, 'state')}`;
      await new Promise((resolve) => setTimeout(resolve, progressEveryMs));
    }
  }
}
