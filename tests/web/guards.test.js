import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { bundled, endlessTrack, program, sourceFile, until, withServer } from './server.js';

const track = bundled('oval.track');
const question = JSON.stringify({ track });

async function assertServes(server) {
  assert.equal((await server.ask('check', { track })).summary.moves, 22);
}

function assertRefused({ status, json }, code, message) {
  assert.equal(status, code, json?.message);
  assert.equal(json.status, 'error');
  assert.match(json.message, message);
}

test('listens on the loopback address alone', () =>
  withServer([], async ({ port }) => {
    const hex = port.toString(16).toUpperCase().padStart(4, '0');
    const listening = readFileSync('/proc/net/tcp', 'utf8').matchAll(
      new RegExp(`(\\w+):${hex} \\w+:0000 0A`, 'g'),
    );
    assert.deepEqual(
      [...listening].map(([, address]) => address),
      ['0100007F'],
    );
  }));

test('says so if its port is taken', () =>
  withServer([], async ({ port }) => {
    const { status, stderr } = spawnSync(program, ['serve', '--port', port], {
      encoding: 'utf8',
      timeout: 60_000,
    });
    assert.equal(status, 2);
    assert.match(stderr, /cannot listen on port.*--port/);
  }));

test('under ulimit -v, either serves or exits at a limit', async (context) => {
  let tries = 0;
  for (let megabytes = 56; megabytes <= 200; megabytes += 8) {
    const within = (/** @type {string[]} */ ...words) => [
      '-c',
      `ulimit -v ${megabytes * 1024} && exec "$@"`,
      'sh',
      program,
      ...words,
    ];
    // A sanitizer, or a library, may need more addresses just to start.
    if (spawnSync('sh', within('--version')).status !== 0) continue;
    const child = spawn('sh', within('serve', '--port', '0'), { timeout: 60_000, killSignal: 9 });
    let hasAddress = false;
    child.stdout.once('data', () => {
      hasAddress = true;
      child.kill('SIGTERM');
    });
    const [code] = await once(child, 'close');
    assert.equal(code, hasAddress ? 0 : 3, `within ${megabytes} MiB`);
    tries += 1;
  }
  if (tries === 0) context.skip('the program cannot start within any of these limits');
});

test('refuses a foreign Host or Origin', () =>
  withServer([], async (server) => {
    for (const host of [
      'example.test',
      `example.test:${server.port}`,
      'localhost.example.test',
      '127.0.0.1:1@x',
    ]) {
      assertRefused(await server.send('/', { headers: { host } }), 403, /127.0.0.1 and localhost/);
      assertRefused(
        await server.send('/api/check', { headers: { host }, body: question }),
        403,
        /localhost/,
      );
    }
    for (const origin of [
      'http://example.test',
      'null',
      'http://127.0.0.1:1',
      `https://127.0.0.1:${server.port}`,
    ]) {
      assertRefused(
        await server.send('/api/check', { headers: { origin }, body: question }),
        403,
        /origin/,
      );
    }
    const host = `localhost:${server.port}`;
    const own = await server.send('/api/check', {
      headers: { host, origin: `http://${host}` },
      body: question,
    });
    assert.equal(own.status, 200);
    assert.equal(own.headers['access-control-allow-origin'], undefined);
    assert.match((await server.send('/')).headers['content-security-policy'], /default-src 'self'/);
  }));

test('reads no path that a request names', () =>
  withServer([], async (server) => {
    const file = sourceFile('tracks/oval.track');
    for (const path of [
      '/../README.md',
      '/tracks/../README.md',
      '/tracks/%2e%2e/README.md',
      file,
      `/tracks/${file}`,
    ]) {
      assertRefused(
        await server.send(encodeURI(path).replaceAll('%25', '%')),
        404,
        /nothing to GET/,
      );
    }
    assert.equal((await server.ask('check', { track: file })).summary, null);
    assertRefused(
      await server.send('/api/open?draw=x.svg', { body: track }),
      400,
      /unknown key "draw"/,
    );
    assert.equal(String((await server.send('/tracks/oval.track')).bytes), track);
  }));

test('caps the size of a request and of a track', () =>
  withServer([], async (server) => {
    const body = Buffer.alloc((await server.ask('about')).most_bytes + 1, '#');
    assertRefused(await server.send('/api/open', { body }), 413, /up to 32 MB/);
    const headers = { 'transfer-encoding': 'chunked' };
    // The server hangs up at the cap, which the sender may notice before it reads the answer.
    const chunked = await server.send('/api/open', { body, headers }).then(
      ({ status }) => status,
      ({ code }) => code,
    );
    assert.ok([413, 'EPIPE', 'ECONNRESET'].includes(chunked), String(chunked));
    const packed = await server.send('/api/open', {
      body: gzipSync(track),
      headers: { 'content-encoding': 'gzip' },
    });
    assert.equal(packed.json.readable, false);
    const vast = JSON.stringify({
      racetrack: 1,
      walls: [
        [
          [0, 0],
          [5000, 5000],
        ],
      ],
    });
    assertRefused(
      await server.send('/api/check', { body: JSON.stringify({ track: vast }) }),
      413,
      /million squares/,
    );
    await assertServes(server);
  }));

test('caps the length of a header', () =>
  withServer([], async (server) => {
    const withHeader = (size) => server.send('/api/about', { headers: { x: 'a'.repeat(size) } });
    assertRefused(await withHeader(9000), 400, /too long a head/);
    assert.equal((await withHeader(7000)).status, 200);
  }));

/** Sends the beginning of a request, and then a byte now and then, until the server hangs up. */
async function trickle(server, beginning) {
  const socket = connect(server.port, '127.0.0.1');
  let answer = '';
  socket.on('data', (bytes) => (answer += bytes)).on('error', () => {});
  await once(socket, 'connect');
  socket.write(beginning);
  const timer = setInterval(() => socket.write(' '), 300);
  const closed = new Promise((resolve) => socket.on('close', resolve));
  return { answer: closed.then(() => clearInterval(timer)).then(() => answer) };
}

test('a body that trickles in does not hold up the end', async () => {
  let body;
  await withServer([], async (server) => {
    body = await trickle(
      server,
      'POST /api/lot HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999\r\n\r\n',
    );

    await assertServes(server);
  });
  assert.match(await body.answer, /^HTTP\/1.1 400/);
});

test('a bad request gets a clear refusal, and the server goes on', () =>
  withServer([], async (server) => {
    const cars = [[[15, 1]]];
    for (const [path, body, code, message] of [
      ['check', '', 400, /JSON object/],
      ['check', '{"track": ', 400, /JSON object/],
      ['check', '['.repeat(100_000), 400, /JSON object/],
      ['check', '[]', 400, /JSON object/],
      ['check', {}, 400, /track: expected/],
      ['check', { track, car: 2 }, 400, /unknown key "car"/],
      ['check', { track, cars: 0 }, 400, /cars: expected a whole number from 1/],
      ['check?serial=x', { track }, 400, /serial/],
      ['cancel', '', 400, /name the job/],
      ['nothing', { track }, 404, /nothing to POST/],
      ['open?laps=0', track, 400, /laps: expected/],
      ['generate', { seed: 1.5 }, 400, /seed: expected/],
      ['generate', { seed: 1, columns: 5 }, 422, /at least/],
      ['export', { track, type: 'gif' }, 400, /type: expected track, json/],
      ['export', { track: '', type: 'svg' }, 422, /empty/],
      ['position', { track, cars: [] }, 400, /one to eight cars/],
      ['position', { track, cars: [[[1e99, 0]]] }, 400, /two whole numbers/],
      ['position', { track, cars: [[], [[15, 1]]] }, 400, /first car picks/],
      ['position', { track, cars: [[[0, 0]], []] }, 422, /not a start/],
      ['position', { track: 'S..F', cars: [[], []] }, 422, /two starts/],
      ['position', { track: 'S...', cars }, 422, /no finish/],
      ['hint', { track, cars: [[]] }, 400, /begin with its start/],
      [
        'hint',
        {
          track,
          cars: [
            [
              [15, 1],
              [400_000, 1],
            ],
          ],
        },
        422,
        /illegal/,
      ],
      [
        'hint',
        {
          track,
          cars: [
            [
              [15, 1],
              [15, 0],
            ],
          ],
        },
        422,
        /is over/,
      ],
      ['engine', { track, cars, level: 'genius', seed: 1 }, 400, /level: expected beginner/],
      ['duel', { track: 'S..F' }, 422, /two starts/],
      ['open-game', { track, game: 'hello' }, 422, /game/],
    ]) {
      const text = typeof body === 'string' ? body : JSON.stringify(body);
      assertRefused(await server.send(`/api/${path}`, { body: text }), code, message);
    }
    assertRefused(await server.send('/', { method: 'DELETE' }), 405, /only GET/);
    assertRefused(await server.send(`/${'a'.repeat(9000)}`), 414, /HTTP request/);
    const headers = { 'content-type': 'multipart/form-data; boundary=x', range: 'bytes=900000-' };
    assert.equal((await server.send('/api/check', { headers, body: question })).json.valid, true);
    await assertServes(server);
  }));

for (const [limit, flags] of [
  ['time', ['--time-limit', '0.2', '--memory-limit', '8G']],
  ['memory', ['--time-limit', '600', '--memory-limit', '4M']],
]) {
  test(`caps the ${limit} of a request, and claims nothing`, () =>
    withServer(flags, async (server) => {
      const report = await server.ask('check', { track: endlessTrack });
      assert.deepEqual([report.limit, report.valid, report.summary], [limit, null, null]);
      const duel = await server.ask('duel', { track: endlessTrack });
      assert.deepEqual([duel.status, duel.limit], ['limit', limit]);
    }));
}

const roomy = ['--time-limit', '600', '--memory-limit', '8G', '--threads', '1'];
const isSearching = (server, job) => async () =>
  (await server.ask(`progress?job=${job}`)).expanded > 0;

test('work shows its progress, and can be cancelled', () =>
  withServer(roomy, async (server) => {
    const answer = server.ask('analyze?job=long', { track: endlessTrack });
    await until(isSearching(server, 'long'));
    assert.equal((await server.ask('cancel?job=other', {})).cancelled, false);
    assert.equal((await server.ask('cancel?job=long', {})).cancelled, true);
    assert.equal((await answer).limit, 'stopped');
    assert.equal((await server.ask('progress?job=long')).status, 'idle');
  }));

test('a newer request replaces a stale one, whichever comes first', () =>
  withServer(roomy, async (server) => {
    const second = server.ask('check?job=mine&serial=2', { track: endlessTrack });
    await until(isSearching(server, 'mine'));
    assert.equal((await server.ask('check?job=mine&serial=1', { track })).limit, 'stopped');
    assert.equal((await server.ask('cancel?job=mine&serial=1', {})).cancelled, false);
    assert.equal((await server.ask('check?job=mine&serial=3', { track })).valid, true);
    assert.equal((await second).limit, 'stopped');
  }));

/** A long search, on a connection that the test can drop. */
function beginSearch(server, job) {
  const body = JSON.stringify({ track: endlessTrack });
  const client = connect(server.port, '127.0.0.1');
  client.write(
    `POST /api/analyze?job=${job} HTTP/1.1\r\nHost: 127.0.0.1\r\n` +
      `Content-Length: ${body.length}\r\n\r\n${body}`,
  );
  return client;
}

const hasStatus = (server, job, status) => async () =>
  (await server.ask(`progress?job=${job}`)).status === status;

test('a search stops when its client hangs up, and no other does', () =>
  withServer(roomy, async (server) => {
    const [leaving, staying] = ['a', 'b'].map((job) => beginSearch(server, job));
    for (const job of ['a', 'b']) await until(isSearching(server, job));
    leaving.destroy();
    await until(hasStatus(server, 'a', 'idle'));
    assert.equal((await server.ask('cancel?job=b', {})).cancelled, true);
    staying.destroy();
  }));

test('the page and cancel never wait behind searches', () =>
  withServer(roomy, async (server) => {
    const clients = [];
    for (let job = 0; job < 72; ++job) {
      clients.push(beginSearch(server, job));
      await until(hasStatus(server, job, 'running'));
    }
    assert.match((await server.ask('check', { track })).message, /too many requests/);
    assert.equal((await server.send('/')).status, 200);
    assert.equal((await server.ask('cancel?job=71', {})).cancelled, true);
    for (const client of clients) client.destroy();
    await until(hasStatus(server, 70, 'idle'));
    await assertServes(server);
  }));

test('stopping the server stops its searches', async () => {
  let answer;
  await withServer(roomy, async (server) => {
    answer = server.ask('check?job=long', { track: endlessTrack });
    await until(isSearching(server, 'long'));
  });
  assert.equal((await answer).limit, 'stopped');
});
