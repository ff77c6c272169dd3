// Files that the release saved, which are kept in saved/, and the ways of opening them.
const rules =
  '--laps 2 --finish clean --checkpoints any --standstill no --steering 5 --max-speed 3';
const saving = (saves, run, input) => ({ run: `${run} ${saves}`, saves, input });

const tracks = [
  saving('plain.track', 'convert ring.track -o'),
  saving('rules.track', `convert zones.track ${rules} --touch interior -o`),
  saving('landing.track', 'convert gates.track --touch landing --finish land -o'),
  saving('traced.track', 'convert wedge.json --touch bresenham -o'),
  saving('plain.json', 'convert ring.track --start 3,2 -o'),
  saving('rules.json', `convert wedge.json ${rules} -o`),
  saving('circuit.json', 'convert circuit.csv -o'),
  saving('generated.json', 'generate --seed 3 --size 20x20 -o'),
];

const two = 'play wedge.json --players human,easy --seed 9007199254740991 --no-lot';
const picture = '--square-size 16 --direction anticlockwise --finish-line 15,150,75,150';
/** Each is opened with its track alone: the flags must come from the game. */
const games = [
  saving('solo.game', 'solve ring.track --save'),
  saving('rules.game', `solve zones.track ${rules} --touch interior --save`),
  saving('duel.game', 'duel ring.track --save'),
  saving('players.game', `${two} --save`, '1 6 5'),
  saving('out.game', 'play lane.track --players human,human --seed 1 --save', '0,0 0,1 8 2'),
  saving(
    'cell-size.game',
    'play circuit.csv --cell-size 1.5 --players human --seed 2 --save',
    '1 6',
  ),
  saving('width.game', 'play circuit.geojson --width 8 --players human --seed 2 --save', '1 6'),
  saving('goal.game', 'solve arena.map --start 0,0 --goal 5,1 --save'),
  saving(
    'picture.game',
    `play drawing.png ${picture} --road-color 5a5a60 --players human --seed 2 --save`,
    '1 2',
  ),
  saving('lane.moves', 'solve lane.track --start 0,0 --save'),
];

const openTrack = ({ saves }) => [
  `convert ${saves} -o again.${saves.split('.')[1]} --json`,
  { run: `analyze ${saves} --json`, omit: ['stats'] },
];

const openGame = ({ run, saves }) => {
  const track = run.split(' ')[1];
  return [
    { run: `review ${track} ${saves} --time-limit 600 --json`, omit: ['best_path', 'annotations'] },
    { run: `play ${track} --resume ${saves} --seed 5 --save again.game --json`, omit: ['paths'] },
  ];
};

export default [
  ...tracks,
  ...games,
  ...tracks.flatMap(openTrack),
  ...games.flatMap(openGame),
  { run: 'play wedge.json --resume players.game --save players.game --json', input: '1 undo 2' },
  'hint wedge.json --after players.game --time-limit 600 --json',
  // The fingerprint is the same for a grid and its outline, and for no other track.
  { run: 'review plain.json solo.game --json', omit: ['path', 'best_path', 'annotations'] },
  'review lane.track solo.game --json',
  'review circuit.csv cell-size.game --cell-size 2 --json',
];
