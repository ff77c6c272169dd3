// Reaching the engine in the single file, where this takes the place of ../page/transport.js.
// Each request under way has a worker to itself, because only ending a worker can stop a search.
import { asNetpbm, svgAsPng } from './pictures.js';
/** @import {About, Work} from '../page/types.js' */

/** A worker at rest keeps its tables for the next request, and also its memory. */
const mostIdle = 2;
/** After so long it gives that memory back. */
const longestIdleMs = 120_000;
/** Most requests that are stopped end within this time, and their workers can stay. */
const graceMs = 200;

const embedded = (/** @type {string} */ id) => document.getElementById(id)?.textContent ?? '';
const script = URL.createObjectURL(new Blob([embedded('worker')], { type: 'text/javascript' }));
const compiled = (async () => {
  const packed = new Blob([Uint8Array.from(atob(embedded('wasm')), (byte) => byte.charCodeAt(0))]);
  const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream('gzip')));
  return WebAssembly.compile(await unpacked.arrayBuffer());
})().catch(() => {
  throw new Error('This browser cannot run the engine. Please use a newer one.');
});

/** The one that has rested longest is first. @type {{worker: Worker, timer: number}[]} */
const idle = [];
/** The latest request of each kind. @type {Map<string, Work>} */
const latest = new Map();

/** @param {Worker} worker */
function rest(worker) {
  idle.push({ worker, timer: setTimeout(() => idle.shift()?.worker.terminate(), longestIdleMs) });
}

function wake() {
  const resting = idle.pop();
  clearTimeout(resting?.timer);
  return resting?.worker ?? new Worker(script);
}

const reached = (/** @type {string} */ limit) => ({ status: 'limit', limit, message: limit });

/**
 * @param {object} request
 * @param {Blob | string} [file]
 * @param {AbortSignal} [stopped]
 * @param {(progress: object) => void} [onProgress]
 * @returns {Promise<any>}
 */
async function run(request, file = '', stopped, onProgress) {
  const bytes = await new Blob([JSON.stringify(request), '\n', file]).arrayBuffer();
  const engine = await compiled;
  if (stopped?.aborted) return reached('cancelled');
  const worker = wake();
  return new Promise((resolve) => {
    let isOver = false;
    /** @type {(answer: object, isSound?: boolean) => void} */
    const end = (answer, isSound = false) => {
      if (isOver) return;
      isOver = true;
      if (isSound && idle.length < mostIdle) rest(worker);
      else worker.terminate();
      resolve(answer);
    };
    stopped?.addEventListener('abort', () => setTimeout(end, graceMs, reached('cancelled')));
    worker.onerror = ({ message }) => end({ status: 'error', cause: 'own', message });
    worker.onmessage = ({ data }) => {
      if (data.status === 'running') onProgress?.(data);
      else end(data, data.limit !== 'memory' && data.cause !== 'own');
    };
    worker.postMessage({ engine, bytes }, [bytes]);
  });
}

/** For a PDF the engine gives a page to print. @type {(made: {type: string, bytes: any}) => Blob} */
const fileOf = ({ type, bytes }) =>
  new Blob([Array.isArray(bytes) ? Uint8Array.from(bytes) : bytes], {
    type: type === 'pdf' ? 'text/html' : '',
  });

/** @type {() => Promise<About>} */
export async function describeEngine() {
  const about = await run({ command: 'about' });
  if (about.message) throw new Error(`The engine could not start: ${about.message}`);
  return about;
}

/** @type {(name: string) => Promise<Blob>} */
export const bundledTrack = async (name) => fileOf(await run({ command: 'bundled', name }));

/**
 * Also stops the older request of the same `kind`.
 * @type {(kind: string, command: string, body: object | Blob, settings: Record<string, string>) => Work}
 */
export function start(kind, command, body, settings) {
  const stopper = new AbortController();
  let progress = {};
  /** @type {(request: object, file?: Blob) => Promise<any>} */
  const ask = (request, file) =>
    run({ ...request, ...settings, command }, file, stopper.signal, (now) => (progress = now));

  async function answer() {
    if (!(body instanceof Blob)) {
      let result = await ask(body);
      if (result.type === 'png') result = await ask(body, await svgAsPng(result.bytes));
      return result.type ? fileOf(result) : result;
    }
    const opened = await ask({}, body);
    const picture = opened.findings?.[0]?.code === 'unknown-format' && (await asNetpbm(body));
    return picture ? ask({}, picture) : opened;
  }

  const work = { answer: answer(), progress: async () => progress, stop: () => stopper.abort() };
  latest.get(kind)?.stop();
  latest.set(kind, work);
  return work;
}

// For tests and the console, as the server has its API.
Object.assign(globalThis, { askEngine: run });
