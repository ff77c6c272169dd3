// Reaching the engine in `racetrack serve`. The single file has ../worker/transport.js instead.
/** @import {About, Work} from './types.js' */

const pageId = Math.random().toString(36).slice(2);
let requests = 0;

/** @type {(url: string, request?: RequestInit) => Promise<any>} */
async function send(url, request) {
  const response = await fetch(url, request).catch(() => {
    throw new Error('The server does not answer. Is "racetrack serve" still running?');
  });
  const isJson = response.headers.get('Content-Type') === 'application/json';
  return isJson ? response.json() : response.blob();
}

/** @type {() => Promise<About>} */
export const describeEngine = () => send('api/about');

/** @type {(name: string) => Promise<Blob>} */
export const bundledTrack = (name) => send(`tracks/${name}`);

/**
 * Also stops the older request of the same `kind`.
 * @type {(kind: string, command: string, body: object | Blob, settings: Record<string, string>) => Work}
 */
export function start(kind, command, body, settings) {
  // With the serial, a cancel that is slow on its way cannot stop the next request.
  const job = `job=${pageId}-${kind}&serial=${++requests}`;
  return {
    answer: send(`api/${command}?${job}&${new URLSearchParams(settings)}`, {
      method: 'POST',
      body: body instanceof Blob ? body : JSON.stringify(body),
    }),
    progress: () => send(`api/progress?${job}`).catch(() => ({})),
    stop: () => navigator.sendBeacon(`api/cancel?${job}`, ''),
  };
}
