// Starts `racetrack serve` for a test, on a free port of the loopback address.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const patienceMs = 120_000;

/** @param {string} path From the top of the checkout. */
export const sourceFile = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const bundled = (/** @type {string} */ name) =>
  readFileSync(sourceFile(`tracks/${name}`), 'utf8');
export const program = process.env.RACETRACK_PROGRAM ?? sourceFile('build/racetrack');

/** A yard so wide that no search of all its states ends within a test. */
export const endlessTrack = JSON.stringify({
  racetrack: 1,
  name: 'Endless',
  laps: 1000,
  walls: [
    [
      [0.5, 0.5],
      [400.5, 0.5],
      [400.5, 400.5],
      [0.5, 400.5],
      [0.5, 0.5],
    ],
    [
      [200.5, 5.5],
      [210.5, 5.5],
      [210.5, 210.5],
      [200.5, 210.5],
      [200.5, 5.5],
    ],
  ],
  finish: { from: [205, 0.5], to: [205, 5.5], heading: [1, 0] },
});

/**
 * Runs `work` with a server of its own, which must then end cleanly when asked to.
 * @param {string[]} flags
 * @param {(server: Server) => Promise<void>} work
 */
export async function withServer(flags, work) {
  const child = spawn(program, ['serve', '--port', '0', '--json', ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  try {
    const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), ended]);
    await work(new Server(JSON.parse(line)));
  } finally {
    child.kill('SIGTERM');
  }
  const [code, signal] = await ended;
  if (code !== 0) throw new Error(`the server ended with ${code ?? signal}`);
}

export class Server {
  /** @param {{url: string, port: number}} address */
  constructor({ url, port }) {
    this.url = url;
    this.port = port;
  }

  /**
   * Unlike `fetch`, this sends the path and the headers just as they are given.
   * @param {string} path
   * @param {{method?: string, headers?: object, body?: string | Buffer}} options
   */
  async send(path, { body, method = body === undefined ? 'GET' : 'POST', headers } = {}) {
    const sent = request({ host: '127.0.0.1', port: this.port, path, method, headers });
    const [response] = await once(sent.end(body), 'response');
    const chunks = [];
    for await (const chunk of response) chunks.push(chunk);
    const bytes = Buffer.concat(chunks);
    const isJson = response.headers['content-type'] === 'application/json';
    return {
      status: response.statusCode,
      headers: response.headers,
      bytes,
      json: isJson ? JSON.parse(bytes) : null,
    };
  }

  /** The JSON of an answer that must be no refusal. @type {(path: string, body?: object) => Promise<any>} */
  async ask(path, body) {
    const { status, json } = await this.send(`/api/${path}`, {
      body: body && JSON.stringify(body),
    });
    if (status !== 200) throw new Error(`${path}: ${status}, ${json.message}`);
    return json;
  }
}

/** Waits for a condition, for as long as a busy machine may need. @param {() => Promise<unknown>} holds */
export async function until(holds) {
  const deadline = Date.now() + patienceMs;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`waited in vain for ${holds}`);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}
