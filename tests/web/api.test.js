import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { bundled, program, sourceFile, withServer } from './server.js';

const track = bundled('oval.track');
const flags = ['--time-limit', '600'];

/** What a command prints of the oval with --json, without its timings. */
function printed(command, ...rest) {
  const { stdout } = spawnSync(program, [
    command,
    sourceFile('tracks/oval.track'),
    ...rest,
    '--json',
  ]);
  return { ...JSON.parse(stdout), stats: undefined };
}

/** The keys that the two have in common are equal, and include `keys`. */
function assertAgree(answer, command, keys) {
  for (const key of keys) assert.ok(key in answer && key in command, key);
  for (const key of Object.keys(answer).filter(
    (own) => command[own] !== undefined && own !== 'file',
  )) {
    assert.deepEqual(answer[key], command[key], key);
  }
}

async function withFile(content, work) {
  const folder = mkdtempSync(join(tmpdir(), 'racetrack-'));
  try {
    writeFileSync(join(folder, 'file'), content);
    await work(join(folder, 'file'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const exported = async (server, body, path = 'export') =>
  (await server.send(`/api/${path}`, { body: JSON.stringify(body) })).bytes;

test('answers as the command line does', () =>
  withServer(flags, async (server) => {
    assertAgree(await server.ask('check', { track }), printed('check', '--no-duel').tracks[0], [
      'findings',
      'summary',
    ]);
    assertAgree(await server.ask('analyze', { track }), printed('analyze'), [
      'optimal_lines',
      'starts',
    ]);
    assertAgree(await server.ask('duel', { track }), printed('duel'), [
      'winner',
      'paths',
      'blocks',
    ]);
    const cars = [
      [
        [15, 1],
        [16, 2],
      ],
      [
        [15, 2],
        [16, 3],
      ],
    ];
    await withFile(await exported(server, { track, cars }, 'export-game'), async (game) => {
      assertAgree(
        await server.ask('review', { track, cars }),
        printed('review', game, '--time-limit', '600'),
        ['cars', 'blocks'],
      );
      const options = (hint) =>
        hint.options.map(({ x, y, outcome, moves }) => [x, y, outcome, moves]);
      assert.deepEqual(
        options(await server.ask('hint', { track, cars })),
        options(printed('hint', '--after', game)),
      );
    });
  }));

test('opens a file under the flags of the command line', () =>
  withServer(flags, async (server) => {
    const body = 'type octile\nheight 1\nwidth 5\nmap\n.....\n';
    const [finding] = (await server.send('/api/open', { body })).json.findings;
    assert.equal(finding.cures[0].option, 'start');
    const { json } = await server.send('/api/open?start=0,0&goal=4,0', { body });
    assert.deepEqual(json.track.rows, ['S...F']);
  }));

test('opens a photo, with the picture to lay under it', () =>
  withServer(flags, async (server) => {
    const { json } = await server.send('/api/open', {
      body: readFileSync(sourceFile('docs/photo.jpg')),
    });
    const jpeg = Buffer.from(json.photo.url.replace('data:image/jpeg;base64,', ''), 'base64');
    assert.equal(jpeg.toString('hex', 0, 2) + jpeg.toString('hex', jpeg.length - 2), 'ffd8ffd9');
    for (const point of json.track.walls.flat()) {
      assert.ok(point.every((at, axis) => at > json.photo.from[axis] && at < json.photo.to[axis]));
    }
  }));

test('generates the circuit of a seed', () =>
  withServer(flags, async (server) => {
    const { track: made } = await server.ask('generate', {
      seed: 7,
      columns: 30,
      rows: 24,
      width: 3,
    });
    const { stdout } = spawnSync(
      program,
      'generate --seed 7 --size 30x24 --width 3 --to json -o -'.split(' '),
    );
    assert.deepEqual(made.walls, JSON.parse(stdout).walls);
  }));

test("exports each type, and a track's name stays text", () =>
  withServer(flags, async (server) => {
    const named = track.replace('Oval', '<script>&"');
    const file = async (type, more) =>
      (await exported(server, { track: named, type, ...more })).toString('latin1');
    assert.equal(await file('track'), named);
    assert.equal(JSON.parse(await file('json')).name, '<script>&"');
    assert.match(await file('svg'), /&lt;script&gt;&amp;/);
    assert.doesNotMatch(await file('svg'), /<script|optimal/);
    assert.match(await file('svg', { lap: true }), /22 moves, proved optimal/);
    assert.match(await file('png'), /^.PNG/);
    assert.match(await file('pdf', { paper: 'letter' }), /^%PDF/);
  }));

test('engines play the game that they play in the terminal', () =>
  withServer(flags, async (server) => {
    const cars = [[], []];
    const levels = ['easy', 'hard'];
    let position;
    while ((position = await server.ask('position', { track, cars })).status !== 'finished') {
      const seat = (position.next ?? position).to_move === 'first' ? 0 : 1;
      const { x, y } = await server.ask('engine', { track, cars, level: levels[seat], seed: 5 });
      cars[seat].push([x, y]);
    }
    const played = printed('play', '--players', levels.join(), '--seed', '5', '--no-lot');
    assert.deepEqual(
      position.cars.map(({ path }) => path),
      played.paths,
    );
    assert.equal(position.winner, played.winner);
  }));

test('a position tells the lap and the checkpoints that are due', () =>
  withServer(flags, async (server) => {
    const sprint = 'laps: 2\ncheckpoints: any\nS2.5.F';
    const after = async (...xs) => {
      const cars = [xs.map((x) => [x, 0])];
      return (await server.ask('position', { track: sprint, cars })).standings[0];
    };
    assert.deepEqual(await after(0), { lap: 1, laps: 2, due: [2, 5], wait: 0 });
    assert.deepEqual((await after(0, 1)).due, [5]);
    assert.deepEqual(await after(0, 1, 3, 5), { lap: 2, laps: 2, due: [2, 5], wait: 0 });
  }));

test('the lot falls both ways', () =>
  withServer(flags, async (server) => {
    const firsts = new Set();
    for (let seed = 0; seed < 20; seed++) firsts.add((await server.ask('lot', { seed })).first);
    assert.deepEqual([...firsts].sort(), [0, 1]);
  }));

test('a review tells a block from a slip', () =>
  withServer(flags, async (server) => {
    const lane = 'SS.......F';
    const blocked = await server.ask('review', {
      track: lane,
      cars: [
        [
          [0, 0],
          [0, 0],
        ],
        [[1, 0]],
      ],
    });
    assert.deepEqual(blocked.blocks, [
      { car: 'first', move: 1, kind: 'blocked', wanted: { x: 1, y: 0 }, cost: 1, by: 'second' },
    ]);
    const idle = await server.ask('review', {
      track: lane,
      cars: [
        [
          [1, 0],
          [1, 0],
        ],
        [[0, 0]],
      ],
    });
    assert.deepEqual([idle.blocks, idle.cars[0].annotations[0].cost], [[], 1]);
  }));

test('opens a typed game, and refuses a saved one of another track or other rules', () =>
  withServer(flags, async (server) => {
    const cars = [
      [
        [15, 3],
        [16, 3],
      ],
    ];
    assert.deepEqual(
      (await server.ask('open-game', { track, game: '15,3\r\n16,3\r\n' })).cars,
      cars,
    );
    const game = String(await exported(server, { track, cars }, 'export-game'));
    assert.deepEqual((await server.ask('open-game', { track, game })).cars, cars);
    await assert.rejects(server.ask('open-game', { track: 'S..F', game }), /another track, "Oval"/);
    await assert.rejects(
      server.ask('open-game', { track: `laps: 2\n${track}`, game }),
      /other rules/,
    );
  }));

/** A game on one row, from each car's columns. */
const inRow = (...cars) => cars.map((xs) => xs.map((x) => [x, 0]));

test('a lot orders up to eight cars, which need as many starts', () =>
  withServer(flags, async (server) => {
    const { order } = await server.ask('lot', { seed: 3, cars: 8 });
    assert.deepEqual(order.sort(), [0, 1, 2, 3, 4, 5, 6, 7]);
    await assert.rejects(server.ask('lot', { seed: 3, cars: 9 }), /400/);
    await assert.rejects(
      server.ask('position', { track: 'SS..F', cars: [[], [], []] }),
      /422, .*3 cars need as many starts/,
    );
  }));

test('a position plays missed turns, and tells which moves may be chosen', () =>
  withServer(flags, async (server) => {
    const house = { track: 'SS.......F', crash: 'stop', penalty: 1 };
    const crashed = await server.ask('position', { ...house, cars: inRow([0, -1], [1, 1]) });
    assert.deepEqual(crashed.nodes, inRow([0, -1, 0], [1, 1]));
    assert.deepEqual(crashed.cars[0].crashes, [{ rule: 'wall', move: 1, x: -0.5, y: 0 }]);
    assert.equal(crashed.match.to_move, 1);
    const ontoRival = async (crash) =>
      (await server.ask('position', { ...house, crash, penalty: 0, cars: inRow([0], [1]) }))
        .legal[5];
    assert.deepEqual([await ontoRival('out'), await ontoRival('stop')], [true, false]);
  }));

test('a saved game keeps its drivers and rules, and can be judged by those of the track', () =>
  withServer(flags, async (server) => {
    const lane = 'SSS......F';
    const drivers = {
      cars: inRow([0, -1], [1, 1], [2, 3]),
      names: ['Ann', 'Bo', 'Cy'],
      colours: ['#aa0066', 'green', '#000000'],
      players: ['human', 'hard', 'human'],
      seed: 9,
    };
    const game = String(
      await exported(server, { track: lane, crash: 'stop', ...drivers }, 'export-game'),
    );
    const own = await server.ask('open-game', { track: lane, game, 'own-rules': true });
    for (const [key, value] of Object.entries(drivers)) assert.deepEqual(own[key], value, key);
    assert.deepEqual([own.rules.crash, own.findings[0].code], ['stop', 'own-rules']);
    const judged = await server.ask('open-game', { track: lane, game, 'by-track': true });
    assert.deepEqual([judged.rules.crash, judged.findings], ['out', []]);
  }));
