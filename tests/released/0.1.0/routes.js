// The routes of `serve`, and its flags. "@NAME" in a body is that file.
import { setTimeout as pause } from 'node:timers/promises';
import { asSet } from '../compare.js';

const post = (path, body, more) => ({ ask: `POST /api/${path}`, body, ...more });
const kindOnly = { view: ({ status, type }) => ({ status, type }) };
const shapeless = { omit: ['road', 'walls'] };

/** "0,0 1,0 | 0,1" is a game of two cars. */
const cars = (text) =>
  text.split('|').map((car) => (car.match(/\S+/g) ?? []).map((at) => at.split(',').map(Number)));
const track = '@lane.track';
const ring = '@ring.track';
const game = (text, more) => ({ track, cars: cars(text), ...more });

const box = (left, top, right, bottom) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
  [left, top],
];
/** No search of all its states ends within a test. */
const endless = JSON.stringify({
  laps: 1000,
  walls: [box(0.5, 0.5, 400.5, 400.5), box(200.5, 5.5, 210.5, 210.5)],
  finish: { from: [205, 0.5], to: [205, 5.5], heading: [1, 0] },
});

/** Starts endless work as the job "a", and takes `steps` once it is under way. */
const meanwhile = (name, ...steps) => ({
  name,
  flags: '--time-limit 600 --memory-limit 8G --threads 1',
  omit: ['rules', 'road', 'summary'],
  async talk({ ask }) {
    const work = ask(post('analyze?job=a&serial=2', { track: endless }));
    const progress = () => ask({ ask: 'GET /api/progress?job=a' });
    let running;
    while (!((running = await progress()).body.expanded > 0)) await pause(10);
    const answers = [];
    for (const step of steps) answers.push(await ask(step));
    return { running, answers, work: await work, after: await progress() };
  },
});

const bundled =
  'classic.json clover.json figure-eight.json forest.track grand-prix.csv harbour.track hill-climb.track islands.track lakeside.json oval.track snail.json';

export default [
  ...['-q', '--quiet', '-v', '--verbose'].map((flags) => ({
    name: `serve ${flags}`,
    flags,
    talk: ({ address }) => address,
  })),
  {
    name: 'serve on a port that is taken',
    talk: ({ run, address }) => run(`serve --port ${address.port} --json`),
  },
  ...['GET /', 'HEAD /', 'GET /index.html'].map((ask) => ({ ask, ...kindOnly })),
  { ask: 'GET /tracks/oval.track' },
  {
    name: 'GET each bundled track',
    async talk({ ask }) {
      const get = async (name) => [name, kindOnly.view(await ask({ ask: `GET /tracks/${name}` }))];
      return Object.fromEntries(await Promise.all(bundled.split(' ').map(get)));
    },
  },
  {
    ask: 'GET /api/about',
    view: ({ body, ...rest }) => ({
      ...rest,
      body: {
        ...body,
        tracks: asSet(body.tracks),
        levels: asSet(body.levels),
        rules: Object.fromEntries(body.rules.map((rule) => [rule.name, rule])),
      },
    }),
  },

  ...['@rules.track', '@rules.json', '@broken.track', ''].map((body) => post('open', body)),
  post(
    'open?format=grid&laps=2&touch=interior&finish=clean&checkpoints=any&standstill=no&steering=5&max-speed=2&job=a&serial=1',
    ring,
  ),
  post('open?start=0,0&goal=5,1', '@arena.map'),
  post('open?width=8&cell-size=1.5', '@circuit.geojson', shapeless),
  ...[
    'square-size=16&direction=anticlockwise&finish-line=15,150,75,150',
    'square-size=16&start-line=15,150,75,150',
    ...['colour', 'color'].map(
      (word) => `wall-${word}=6eb45a&road-${word}=5a5a60&finish-${word}=white`,
    ),
  ].map((query) => post(`open?${query}`, '@drawing.png', shapeless)),
  post('generate', { seed: 7 }, shapeless),
  post('generate', { seed: 7, columns: 20, rows: 22, width: 3, twistiness: 0 }),
  post('check', { track: '@wedge.json' }),
  post('check', { track, cars: 3 }),
  post('check', { track: '@shut.track' }),
  post('check', { track: '' }),
  ...['track', 'json', 'svg', 'png', 'pdf'].map((type) => post('export', { track: ring, type })),
  post('export', { track: ring, type: 'pdf', paper: 'letter', lap: true }),
  ...[1, 2, 3, 4].map((seed) => post('lot', { seed })),
  ...[
    '',
    '0,0 |',
    '0,0 1,0',
    '0,0 1,0 | 0,1',
    '0,0 1,0 3,0 6,0',
    '0,0 2,0',
    '0,0 0,-1 | 0,1 0,2',
  ].map((text) => post('position', game(text))),
  post('position', { track: '@gates.track', cars: cars('0,0 1,0 3,0') }, { omit: ['options'] }),
  ...['beginner', 'easy', 'medium', 'hard', 'perfect'].map((level) =>
    post('engine', game('0,0 1,0 | 0,1', { level, seed: 3 })),
  ),
  ...['|', '0,0 |', '0,0'].map((text) => post('engine', game(text, { level: 'perfect', seed: 1 }))),
  post('hint', game('0,0 1,0')),
  post('hint', game('0,0 1,0 | 0,1')),
  post('hint', game('0,0 1,0 | 0,1', { race: true })),
  post('review', game('0,0 1,0 2,0 4,0 7,0')),
  post('review', game('0,0 0,0 1,0 3,0 | 0,1 1,1 3,1 6,1', { seconds: 30 })),
  post('review', game('0,0 0,-1 | 0,1 0,2')),
  post('review', game('0,0 2,0')),
  ...[track, '@shut.track'].flatMap((track) => [
    post('analyze', { track }),
    post('duel', { track }),
  ]),
  post('open-game', { track, game: '0,0\n1,0' }),
  post('open-game', { track, game: '@lane.moves' }),
  post('open-game', { track: ring, game: '@duel.game' }),
  post('open-game', { track: '@wedge.json', game: '@players.game' }),
  post('export-game', game('0,0 1,0 | 0,1')),

  ...[
    ...['check', 'analyze', 'duel'].map((path) => post(path, { track: ring })),
    ...['hint', 'review'].map((path) => post(path, { track: ring, cars: cars('4,1 5,1') })),
    post('engine', { track: ring, cars: cars('4,1'), level: 'hard', seed: 1 }),
    post('export', { track: ring, type: 'svg', lap: true }),
  ].map((call) => ({ ...call, flags: '--memory-limit 1K' })),
  { ask: 'GET /api/progress?job=a' },
  meanwhile('cancel', ...['b', 'a&serial=1', 'a'].map((job) => post(`cancel?job=${job}`, ''))),
  meanwhile('a later job', ...[1, 3].map((n) => post(`check?job=a&serial=${n}`, { track }))),

  post('check', '{"track": '),
  post('check', {}),
  post('check', { track, unknown: 1 }),
  post('check', { track, cars: 0 }),
  post('open?laps=0', track),
  post('open?unknown=1', track),
  post('cancel', ''),
  { ask: 'GET /api/progress' },
  { ask: 'GET /', headers: { host: 'example.test' } },
  post('lot', { seed: 1 }, { headers: { origin: 'http://example.test' } }),
  {
    name: "the page's own Host and Origin",
    talk({ ask, address }) {
      const host = `localhost:${address.port}`;
      return ask(post('lot', { seed: 1 }, { headers: { host, origin: `http://${host}` } }));
    },
  },
  ...['GET /absent', 'GET /tracks/absent', 'GET /api/check', 'DELETE /'].map((ask) => ({ ask })),
  post('absent', {}),
  post('open', Buffer.alloc(2 ** 25 + 1, '#'), { name: 'a body of over 32 MB' }),
  post('check', { track: '{"walls": [[[0, 0], [5000, 5000]]]}' }),
  post('generate', { seed: 1, columns: 5 }),
  post('analyze', { track: '@broken.track' }),
  post('duel', { track: 'S..F' }),
  post('hint', game('0,0 0,-1')),
  post('open-game', { track, game: '@solo.game' }),
];
