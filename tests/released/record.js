// Usage: RACETRACK_PROGRAM=PROGRAM node record.js VERSION [TABLE...]
// Records what a released program answers to the tables in the folder VERSION.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { answerTo, callsOf, here, nameOf } from './calls.js';
import { pinned } from './compare.js';

const [release, ...named] = process.argv.slice(2);
const { json } = await answerTo('.', { run: '--version --json' });
assert.equal(json.version, release, 'a folder is recorded from its own release alone');

const folder = join(here, release);
const all = readdirSync(folder).filter((name) => name.endsWith('.js'));
const tables = named.length > 0 ? named : all.map((name) => basename(name, '.js'));
// The other tables may read what this one saves.
tables.sort((a, b) => (b === 'saved') - (a === 'saved'));

mkdirSync(join(folder, 'saved'), { recursive: true });
const keep = (name, bytes) => writeFileSync(join(folder, 'saved', name), bytes);
for (const table of tables) {
  const lines = [];
  for (const call of await callsOf(release, table)) {
    const answer = pinned(await answerTo(release, call, keep), call);
    if (call.saves) assert.ok(answer.wrote?.[call.saves], `${call.run} saved nothing`);
    lines.push(`${JSON.stringify([nameOf(call), answer])}\n`);
  }
  writeFileSync(join(folder, `${table}.jsonl`), lines.join(''));
  console.log(`${table}: ${lines.length} calls`);
}
