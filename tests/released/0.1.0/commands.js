// Each command with its own flags, and each kind of answer.
const names = 'solve analyze hint duel play review check convert generate bench serve companion';
const flagNames = /(?<=^ {2}(?:-[\w-]+,)*)-[\w-]+/gm;
const strategies =
  'auto sweep guided-sweep flat-bfs bfs bidirectional astar bucket-astar ida-star weighted-astar greedy beam look-ahead';

const each = (words, make) => words.split(' ').flatMap(make);
const piped = (run, ...inputs) => inputs.map((input) => ({ run: `${run} --json`, input }));
const json = (...runs) => runs.map((run) => ({ run: `${run} --json` }));
const pinning = (options, calls) => calls.map((call) => ({ ...call, ...options }));
const brief = (calls) => pinning({ omit: ['rules', 'findings', 'stats'] }, calls);
const bench = (calls) => pinning({ loose: ['threads'] }, calls);

const help = [
  '',
  '--version',
  { run: '--help', lists: /(?<=^ {2})(?!racetrack)\w+/gm },
  { run: '-h', lists: flagNames },
  { run: 'help solve', lists: /--strategy/g },
  ...json('--version', '--help', '-q --version', '--quiet --version', '-v --verbose --version'),
  ...json('no-such', 'solve', 'solve lane.track --no-such', 'solve lane.track --laps 0'),
  ...each(names, (name) => [{ run: `${name} --help`, lists: flagNames }, `${name} -h`]),
];

const drawing = [
  'solve lane.track',
  'analyze lane.track',
  'duel lane.track',
  'review lane.track lane.moves --start 0,0',
  'check shut.track',
  'convert lane.track -o out.svg',
  'generate --seed 1 --size 20x20 -o out.svg',
].flatMap((run) => [`${run} --draw a.svg`, `${run} --draw a.pdf --paper letter`]);

const solve = [
  ...json('solve ring.track', 'solve shut.track', 'solve broken.track', 'solve absent.track'),
  ...json('solve prose.track', 'solve ring.track --memory-limit 1K'),
  ...json('solve shut.track --strategy greedy', 'solve lane.track --save lane.track'),
  ...piped('solve -', 'S.1...F'),
  ...pinning({ omit: ['path', 'stats'] }, [
    ...each('oval oval.track tracks/oval.track', (name) => json(`solve ${name}`)),
    ...each('karo.map barto.txt vectory.txt zmdp.txt zhaw.txt', (file) => json(`solve ${file}`)),
    ...json('solve lane.track --laps=1 --touch landing --finish land --max-speed none'),
    ...json('solve ring.track --touch bresenham', 'solve drawing.png'),
    ...json('solve drawing.png --direction counterclockwise --road-color 5a5a60'),
    ...json('solve drawing.png --direction clockwise --finish-color white --wall-color 6eb45a'),
  ]),
  ...pinning({ omit: ['rules', 'findings', 'path'] }, [
    ...each(strategies, (name) => json(`solve ring.track --strategy ${name}`)),
    ...each('none axis road bands tour', (name) =>
      json(`solve ring.track --strategy astar --heuristic ${name}`),
    ),
    ...json(
      'solve ring.track --strategy astar:road',
      'solve oval --strategy weighted-astar --weight 1',
      'solve ring.track --strategy beam:none --beam-width 1',
      'solve ring.track --strategy look-ahead:axis --look-ahead 1',
      'solve ring.track --strategy sweep --weight 3',
    ),
  ]),
  'solve shut.track',
  'solve broken.track',
  'solve ring.track --memory-limit 1K',
  'solve lane.track --draw a.png',
  'solve lane.track --draw a.pdf --paper a4',
];

const analyze = json(
  'analyze zones.track',
  'analyze shut.track',
  'analyze ring.track --memory-limit 1K',
);

const hint = [
  ...json('hint lane.track --at 3,0 --velocity 2,0', 'hint lane.track --at 0,0 --rival 1,0'),
  ...json('hint ring.track --at 4,1 --memory-limit 1K', 'hint ring.track --at 0,0'),
  ...brief([
    ...json('hint ring.track --at 5,1 --velocity 2,0 --steering 5', 'hint shut.track --at 0,0'),
    ...piped('hint lane.track --after -', '0,0 0,1\n1,0'),
  ]),
  ...pinning(
    { omit: ['rules', 'findings', 'stats', 'options'] },
    json(
      'hint gates.track --at 3,0 --gates 1',
      'hint gates.track --checkpoints any --at 3,0 --collected 2',
      'hint ring.track --at 3,1 --behind-line yes',
      'hint zones.track --at 3,1 --behind-line no',
      'hint gates.track --at 0,0 --rival 3,1 --rival-velocity 2,0 --rival-gates 1',
      'hint gates.track --checkpoints any --at 0,0 --rival 3,1 --rival-collected 2',
      'hint ring.track --at 4,1 --rival 3,2 --rival-behind-line yes',
    ),
  ),
];

const duel = json(
  'duel ring.track',
  'duel shut.track',
  'duel lane.track --first 0,0 --second 5,1',
  'duel lane.track --start 1,1',
  'duel ring.track --first 3,5 --second 2,5 --max-speed 1',
  'duel ring.track --memory-limit 1K',
  'duel karo.map',
  'duel lane.track --goal 3,1',
);

const alone = 'play lane.track --players human --seed 1';
const play = [
  ...piped(alone, '1 666', '0,1 6 u 1,0', '1 8', '2 6 h undo 1,1 hint # note\n g quit 6', ''),
  ...piped(`${alone} --start 0,1 --save game.json`, '6 s 6 q', '6 save 9,9'),
  ...piped(`${alone} --start 0,0`, '6 save', '6 6 u 5 6 6'),
  ...brief([
    ...piped('play lane.track --players human,human --seed 1', '0,0 0,1 8 2', '0,0 0,1 6 6 6 6 6'),
    ...each('1 2 3', (seed) => piped(`play lane.track --seed ${seed} --start 0,1`, '6 6 6')),
    ...each('1 2', (seed) =>
      piped(`play lane.track --seed ${seed} --no-lot --level hard`, '1 6 6 u'),
    ),
    ...each('beginner easy medium hard perfect', (level) =>
      json(`play ring.track --players engine --level ${level} --seed 7 --think 600`),
    ),
    ...json(
      'play lane.track --players perfect,hard --seed 7 --think 600 --first 0,1 --second 2,0',
      'play shut.track --players hard,hard --seed 1',
      'play ring.track --players hard --seed 1 --memory-limit 1K',
    ),
  ]),
  { run: `${alone} --start 0,0 --hints`, input: '6', shows: /\*6/ },
  { run: `${alone} --start 0,0`, input: '6', shows: /\*6/ },
];

const review = [
  ...piped('review lane.track -', '0,0\n1,0\n2,0\n4,0\n7,0', '0,0 0,1\n1,0 1,1\n3,0 3,1\n6,0'),
  ...piped('review ring.track - --memory-limit 1K', '4,1\n5,1', '4,1 4,2\n5,1 5,2'),
  ...piped('review lane.track -', 'hello', ''),
  ...pinning({ omit: ['rules', 'best_path', 'path'] }, [
    ...piped(
      'review lane.track -',
      '# paper\nstart: (0, 0)\n1. 1;0 // on\n2) 3 0\n3: (6|0)\n4 9,0',
      '0,0\n0,-1',
      '0,0\n2,0',
      '2,0\n3,0',
      'RIGHT\nright\nRIGHT',
      '0,0 0,1\n0,-1 0,2',
      '0,0 0,1\n1,0 1,0\n3,0 -\n6,0',
      '0,0 0,0',
      '0,0 0,1\n1,0 3,1',
      '0,0 0,1\n0,0 1,1\n1,0 3,1\n3,0 6,1',
    ),
    ...piped('review ring.track -', '4,1\n5,1\n7,1\n10,1', '4,1\n3,1', '4,1\n5,1\n7,1\n8,2'),
    ...piped('review ring.track -', '4,1 4,2\n5,2 5,1\n6,2 7,1\n7,3 8,2'),
    ...piped('review lane.track - --start 0,1', 'steps\n1,0\n2,0\n3,0', '+1,0\n+2,0'),
    ...piped('review - stuck.txt --standstill no', 'SS#F'),
    ...piped('review lane.track - --steering 5', '0,0\n1,1'),
    ...piped('review lane.track - --standstill no', '0,0\n0,0'),
    ...piped('review lane.track - --max-speed 1', '0,0\n1,0\n3,0'),
  ]),
];

const check = [
  ...['', '-q', '--quiet'].map((flag) => ({
    run: `check lane.track --paper a4 ${flag}`.trim(),
    stderr: true,
  })),
  ...json(
    'check ring.track',
    'check ring.track --cars 3 --no-duel',
    'check shut.track',
    'check broken.track',
    'check lane.track absent.track',
    'check ring.track --memory-limit 1K',
  ),
];

const convert = [
  ...json('convert ring.track -o out.json', 'convert wedge.json --output out.track'),
  ...json('convert lane.track -o out.json', 'convert lane.track -o lane.track --max-speed 2'),
  ...brief([
    ...json('convert lane.track -o lane.track --max-speed 2 --force'),
    ...each('track json svg png pdf', (type) => json(`convert ring.track -o out --to ${type}`)),
    ...json('convert ring.track -o out.pdf --paper letter'),
  ]),
  { run: 'convert ring.track --to track -o -', text: true },
];

const small = 'generate --seed 7 --size 20x20';
const generate = [
  ...json(`${small} -o out.json`, `${small} --output out --to track`, 'generate -o out.json'),
  ...json(`${small} --width 3 --twistiness 0 -o out.track`, `${small} -o a.svg --memory-limit 1K`),
  ...json('generate --seed 8 -o out.track --threads 1 --time-limit 600'),
  // `--paper` without a PDF gets a warning.
  ...['', '-v', '--verbose', '--paper a4', '--paper a4 -q', '--paper a4 --quiet'].map((flags) => ({
    run: `${small} -o out.svg ${flags}`.trim(),
    stderr: true,
  })),
];

const one = 'bench lane.track --strategies sweep';
const benches = [
  ...bench([
    ...json('bench lane.track', `${one} --expect wrong.tsv`, `${one} --memory-limit 1K`),
    ...json('bench lane.track shut.track --strategies astar:road --expect right.tsv --repeats 2'),
    ...json(
      'bench lane.track --strategies weighted-astar,beam,look-ahead --heuristic axis --weight 3 --beam-width 9 --look-ahead 2',
    ),
    ...json('bench . --strategies sweep --expect right.tsv lane.track shut.track'),
    ...json('bench drawing.png --strategies sweep --square-size 12 --direction anticlockwise'),
    { run: `${one} --csv -`, text: true },
    { run: `${one} --csv rows.csv --report report.html` },
    { run: `${one} --csv - --no-header`, text: true },
  ]),
  {
    run: `${one} --threads 1 --time-limit 500 --memory-limit 64M --json`,
    exact: ['memory_limit'],
  },
  ...each('all exact', (group) => ({
    run: `bench lane.track --strategies ${group} --json`,
    view: ({ exit, json: { runs } }) => ({
      exit,
      moves: Object.fromEntries(runs.map((row) => [row.strategy, row.moves])),
    }),
  })),
];

const companion = [
  ...[
    ['eggs', '2 6 one two two'],
    ['eggs --loop post', '2 6 one End'],
    ['swap --method temporary', '1 2'],
    ['swap --method arithmetic', '1 2'],
    ['sum --loop pre', '2 3 4'],
    ['sum --trace', '2 3 4'],
    ['max -q', '3 -7 -2 -5'],
    ['max --quiet', '3 -7 -2 -5'],
    ['min -v', '3 -7 -2 -5'],
    ['min --verbose', '3 -7 -2 -5'],
    ['sum-or-min', '-2 3 4'],
  ].map(([words, input]) => ({ run: `companion ${words}`, input, text: true, stderr: true })),
  { run: 'companion swap --method arithmetic --trace', input: '1 2', traces: /a = a \+ b/ },
  { run: 'companion swap --trace', input: '1 2', traces: /a = a \+ b/ },
  { run: 'companion sum --loop post --trace', input: '0', traces: /guard/ },
  { run: 'companion sum --trace', input: '0', traces: /guard/ },
  ...piped('companion sum', '2 3 4', '2 3 1.5'),
];

export default [
  ...[help, drawing, solve, analyze, hint, duel, play, review],
  ...[check, convert, generate, benches, companion],
].flat();
