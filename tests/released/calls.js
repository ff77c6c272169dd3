// Makes the calls of a release's tables, for the tests and for record.js alike.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { asSet, differences } from './compare.js';
import { contentOf } from './content.js';

export const here = fileURLToPath(new URL('.', import.meta.url));
const program = resolve(process.env.RACETRACK_PROGRAM ?? join(here, '../../build/racetrack'));
const patience = { timeout: 300_000, killSignal: 'SIGKILL' };

function stored(release, name) {
  const paths = ['files', 'saved'].map((folder) => join(here, release, folder, name));
  const path = paths.find((path) => fs.statSync(path, { throwIfNoEntry: false })?.isFile());
  return path && fs.readFileSync(path);
}

/**
 * Runs `call.run` in a folder of its own, which holds the stored files that it names. `input` is
 * piped in. Text for people is pinned only by whether there is any, and whether it `shows` or
 * `traces` a pattern; with `text`, standard output is data. With `stderr`, it counts whether that
 * is used. What a call that `saves` writes goes to `keep`.
 */
async function runCommand(release, call, keep) {
  const words = call.run.split(' ').filter((word) => word !== '');
  const cwd = fs.mkdtempSync(join(tmpdir(), 'racetrack-released-'));
  try {
    const given = new Map();
    for (const word of words) {
      const bytes = word !== call.saves && stored(release, word);
      if (!bytes) continue;
      given.set(word, bytes);
      fs.writeFileSync(join(cwd, word), bytes);
    }
    // A release's flags must still be offered, but the short help need not list them.
    const asked = words.map((word) => (call.lists && word === '--help' ? '--help-all' : word));
    const child = spawn(program, asked, { cwd, ...patience });
    // A command may end without reading its input.
    child.stdin.on('error', () => {}).end(call.input ?? '');
    const [out, errors, [exit]] = await Promise.all([
      buffer(child.stdout),
      buffer(child.stderr),
      once(child, 'close'),
    ]);
    const answer = { exit };
    if (words.includes('--json')) answer.json = JSON.parse(out);
    else answer.stdout = call.text ? contentOf(out) : out.length > 0;
    if (call.shows) answer.shows = call.shows.test(out);
    if (call.traces) answer.traces = call.traces.test(errors);
    if (call.lists) answer.lists = asSet([...String(out).matchAll(call.lists)].map(([w]) => w));
    if (call.stderr) answer.stderr = errors.length > 0;
    for (const name of fs.readdirSync(cwd)) {
      const bytes = fs.readFileSync(join(cwd, name));
      if (given.get(name)?.equals(bytes)) continue;
      (answer.wrote ??= {})[name] = contentOf(bytes);
      if (name === call.saves) keep?.(name, bytes);
    }
    return answer;
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}

/** In a body, "@NAME" stands for that stored file. */
async function send(release, port, { ask, body, headers }) {
  const [method, path] = ask.split(' ');
  const filled = (value) => (value?.[0] === '@' ? stored(release, value.slice(1)) : value);
  const asText = (_key, value) => (typeof value === 'string' ? String(filled(value)) : value);
  const bytes = body?.constructor === Object ? JSON.stringify(body, asText) : filled(body);
  const sent = request({ host: '127.0.0.1', port, path, method, headers, agent: false });
  const [response] = await once(sent.end(bytes), 'response');
  const content = await buffer(response);
  const answer = { status: response.statusCode, type: response.headers['content-type'] };
  if (response.headers.allow) answer.allow = asSet(response.headers.allow.split(', '));
  return { ...answer, body: contentOf(content) };
}

/** Makes the request `call.ask`, or the steps of `call.talk`, to a server with `call.flags`. */
async function askServer(release, call) {
  const flags = (call.flags ?? '--time-limit 600').split(' ');
  const child = spawn(program, ['serve', '--port', '0', '--json', ...flags], {
    stdio: ['ignore', 'pipe', 'ignore'],
    ...patience,
  });
  const ended = once(child, 'exit');
  let answer;
  try {
    const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), ended]);
    const address = JSON.parse(line);
    const ask = (step) => send(release, address.port, step);
    const run = (words) => runCommand(release, { run: words });
    answer = await (call.talk ? call.talk({ ask, run, address }) : ask(call));
  } finally {
    child.kill('SIGTERM');
  }
  assert.deepEqual(await ended, [0, null], 'serve ends with 0 when it is told to');
  return answer;
}

/** `call.view` picks or reshapes what is pinned. */
export async function answerTo(release, call, keep) {
  const answer = await ('run' in call ? runCommand(release, call, keep) : askServer(release, call));
  return call.view ? call.view(answer) : answer;
}

export function nameOf({ name, run, input, ask, body, headers, flags }) {
  if (name) return name;
  const detail = [input, body, headers, flags].filter((part) => part !== undefined);
  return [run ?? ask, ...detail.map((part) => JSON.stringify(part))].join(' < ');
}

export async function callsOf(release, table) {
  const { default: calls } = await import(`./${release}/${table}.js`);
  return calls.map((call) => (typeof call === 'string' ? { run: call } : call));
}

/** Declares a test for each call of this table, in every release that has one. */
export async function holdToRecordings(table) {
  const releases = fs
    .readdirSync(here)
    .filter((name) => fs.existsSync(join(here, name, `${table}.js`)));
  assert.notEqual(releases.length, 0);
  for (const release of releases) {
    const calls = await callsOf(release, table);
    const lines = fs.readFileSync(join(here, release, `${table}.jsonl`), 'utf8').trimEnd();
    const recordings = lines.split('\n').map((line) => JSON.parse(line));
    assert.deepEqual(
      calls.map(nameOf),
      recordings.map(([name]) => name),
    );
    describe(`${table} of ${release}`, { concurrency: 4 }, () => {
      for (const [i, [name, recorded]] of recordings.entries()) {
        it(name, async () => {
          assert.deepEqual(differences(await answerTo(release, calls[i]), recorded), []);
        });
      }
    });
  }
}
