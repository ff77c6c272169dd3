// The shared flags, on each command that takes them. commands.js pins the keys left out here.
const bulk = ['path', 'paths', 'best_path', 'annotations', 'options', 'pairs', 'stats', 'walls'];
const omit = [...bulk, 'bends', 'message', 'severity', 'line', 'column'];

/** How each command is asked about a track on which `a` and `b` are starts. */
const commands = {
  solve: () => ({}),
  analyze: () => ({}),
  hint: (a) => ({ words: '--after -', input: `nodes\n${a}` }),
  duel: (_a, b) => ({ words: `--second ${b}` }),
  play: () => ({ words: '--players hard --seed 1' }),
  review: (a) => ({ words: '-', input: `nodes\n${a}` }),
  check: () => ({ words: '--no-duel' }),
  convert: (_a, _b, isGrid) => ({ words: `-o out.${isGrid ? 'track' : 'json'}` }),
  bench: () => ({ words: '--strategies sweep', view: conditionsOnly }),
};

function conditionsOnly(answer) {
  if (!answer.json?.runs) return answer;
  const { status, limit, moves, nodes, cell_size, rules } = answer.json.runs[0];
  return { ...answer, json: { runs: [{ status, limit, moves, nodes, cell_size, rules }] } };
}

const rules =
  '--laps 2 --touch interior --finish clean --checkpoints any --standstill no --steering 5 --max-speed 2';
const drawing = 'drawing.png --square-size 16';
const colours = ['wall', 'road', 'finish'].flatMap((part) => [`${part}-colour`, `${part}-color`]);

/** A track, its flags, and two of its starts. */
const cases = [
  [`ring.track ${rules}`, '4,1', '4,2'],
  ['lane.track --format outline', '0,0', '0,1'],
  ['arena.map --start 0,0 --goal 5,1', '0,0', '0,1'],
  ['circuit.csv --cell-size 1.5', '15,16', '15,17'],
  ['circuit.geojson --width 8', '16,19', '16,20'],
  [`${drawing} --finish-line 15,150,75,150 --direction anticlockwise`, '2,9', '3,9'],
  [`${drawing} --start-line 15,150,75,150`, '2,8', '3,8'],
  // The drawing has no red, which only a flag that is heard can find.
  ...colours.map((flag) => [`drawing.png --${flag} red`, '28,4', '28,5']),
];
const searchCases = [
  ['ring.track --threads 2 --time-limit 600 --memory-limit 1.5G', '4,1', '4,2'],
  ['ring.track --memory-limit 1K', '4,1', '4,2'],
];

function callOf(command, [words, a, b], output = '--json') {
  const [track, ...flags] = words.split(' ');
  const { words: own, ...rest } = commands[command](a, b, /\.(track|map)$/.test(track));
  return { run: [command, track, own, ...flags, output].filter(Boolean).join(' '), omit, ...rest };
}

/** `prose.track` has a warning to keep quiet about, and `lane.track` has none. */
const volumes = [
  ...['', '-q', '--quiet'].map((flag) => ['prose.track', flag]),
  ...['', '-v', '--verbose'].map((flag) => ['lane.track', flag]),
];

function casesOf(command) {
  if (command === 'convert') return cases;
  // This release's duel refuses every Moving AI map, which is no promise.
  const fits = ([words]) => command !== 'duel' || !words.startsWith('arena.map');
  return [...cases.filter(fits), ...searchCases];
}

export default Object.keys(commands).flatMap((command) => [
  ...casesOf(command).map((one) => callOf(command, one)),
  ...volumes.map(([track, flag]) => ({
    ...callOf(command, [track, '0,0', '0,1'], flag),
    stderr: true,
    omit: ['wrote'],
  })),
]);
