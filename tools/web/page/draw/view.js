// Draw: the tools, and what the check says of the track.
import { canvas, fit } from '../board/board.js';
import { paintLap } from '../board/paint_cars.js';
import { checkAgain, checking } from '../checking.js';
import { all, button, input, make, part, showVerdict } from '../dom.js';
import { photoFitter } from '../files/photo.js';
import { edit, state, update } from '../store.js';
import { counted, limitInWords, sentence } from '../words.js';
import { reversed, settleDirection } from './direction.js';
import { isUntraced, listFindings, paintFindings } from './findings.js';
import { showRules } from './options.js';
import { showReading } from './reading.js';
import { begin, dropStroke, hover, paintTool, preview, moveByKey } from './tool.js';

/** @type {Record<string, string>} */
const tips = {
  pen: 'Draw a wall. Ends that come close are joined.',
  eraser: 'Rub out walls, gates or starts.',
  finish: 'Tap the road, or drag across it. Tap the line to turn it round.',
  checkpoint: 'Tap the road, in the order of driving. Tap one to turn it round.',
  start: 'Tap a crossing to add a start or to take it away.',
  pan: 'Drag to move the paper. Scroll or pinch to zoom.',
};

const fitter = photoFitter();
const toolButtons = all('[data-tool]');
/** @type {unknown} */
let listedReport;
/** @type {unknown} */
let listedReading;

/** An outline that has no finish yet is not faulty, only unfinished. */
function isSketch() {
  const { track } = state.sheet;
  return 'walls' in track && !track.finish;
}

/** On a road that does not come round, cars that start on the finish have nowhere to go. */
function lacksStart() {
  const { track } = state.sheet;
  const { road = [], findings = [] } = checking.report ?? {};
  const errors = findings.filter(({ severity }) => severity === 'error');
  const isStuck = errors.length > 0 && errors.every(({ code }) => code === 'finish-unreachable');
  return 'walls' in track && track.starts.length === 0 && road.length === 1 && isStuck;
}

const findings = () => (isSketch() || lacksStart() ? [] : (checking.report?.findings ?? []));

function verdict() {
  const { track } = state.sheet;
  const { report } = checking;
  if (state.sheet.reading.some(isUntraced))
    return { headline: 'Trace the walls', detail: 'Draw over the picture.' };
  if (isSketch() && 'walls' in track && track.walls.length < 2) {
    const detail = track.walls.length
      ? 'For a circuit, a second ring. For a sprint, take the Finish tool and tap the road.'
      : 'For a circuit, two rings about four squares apart. For a sprint, one all round the road.';
    return { headline: 'Draw the walls', detail };
  }
  if (isSketch())
    return { headline: 'Now the finish', detail: 'Take the Finish tool, and tap the road.' };
  if (!report && checking.isBusy) return { headline: 'Checking…' };
  if (!report) return { headline: 'Not checked', detail: sentence(checking.fault) };
  if (lacksStart()) {
    const detail = 'This road does not come round. Take the Start tool, and tap where it begins.';
    return { headline: 'Now the start', detail };
  }
  if (report.summary) {
    const headline = `${counted(report.summary.moves, 'move')} at best`;
    return { headline, detail: 'Proved: no line is faster.', tone: 'good' };
  }
  if (report.valid === null)
    return { headline: 'Not checked to the end', detail: limitInWords(report.limit) };
  const errors = report.findings.filter(({ severity }) => severity === 'error').length;
  const headline = `${counted(errors, 'fault')} to mend`;
  return { headline, detail: 'Then the optimal lap appears.', tone: 'bad' };
}

function figures() {
  const summary = isSketch() ? null : checking.report?.summary;
  if (!summary) return [];
  return Object.entries({
    Length: Math.round(summary.length).toLocaleString('en'),
    'Top speed': summary.top_speed,
    Bends: summary.bends.length,
    Narrowest: summary.narrowest ? counted(summary.narrowest.cars, 'car') : 'open',
  }).map(([name, value]) => make('div', {}, make('dt', {}, name), make('dd', {}, String(value))));
}

function refresh() {
  const { track, reading } = state.sheet;
  for (const tool of toolButtons) tool.ariaPressed = String(tool.dataset.tool === state.tool);
  canvas.style.cursor = state.tool === 'pan' ? 'grab' : 'crosshair';
  part('tip').textContent = tips[state.tool];
  part('tip').className = state.tool === 'pen' || state.tool === 'pan' ? 'routine' : '';
  fitter.refresh();
  settleDirection();
  if (input('name') !== document.activeElement) input('name').value = track.name;
  part('photo-switch').hidden = !state.photo;
  button('race-here').disabled = isSketch() || checking.report?.valid === false;
  button('reverse').disabled = isSketch() || !checking.report?.finish;
  button('check-again').hidden = checking.isBusy || (checking.report?.valid ?? null) !== null;
  showRules();
  const isStale = checking.isBusy && Boolean(checking.report) && !isSketch();
  const stale = { detail: 'That was before your last change. Checking again…', tone: '' };
  showVerdict(part('verdict'), { ...verdict(), ...(isStale && stale) });
  part('verdict').ariaBusy = String(checking.isBusy);
  for (const id of ['verdict', 'figures', 'findings'])
    part(id).toggleAttribute('data-stale', isStale);
  if (listedReport === checking.report && listedReading === reading) return;
  [listedReport, listedReading] = [checking.report, reading];
  part('figures').replaceChildren(...figures());
  part('findings').replaceChildren(...listFindings(findings()));
  showReading(findings());
}

for (const tool of toolButtons) tool.onclick = () => update({ tool: tool.dataset.tool });
part('reading').after(fitter.element);
button('race-here').onclick = () => update({ view: 'race' });
button('check-again').onclick = () => {
  checkAgain();
  refresh();
};
button('reverse').onclick = () => edit(reversed(state.sheet.track));
input('name').oninput = () => {
  update({ sheet: { ...state.sheet, track: { ...state.sheet.track, name: input('name').value } } });
};

/** @type {import('../board/board.js').View} */
export const drawView = {
  enter() {
    fit();
    refresh();
  },
  leave: dropStroke,
  refresh(change) {
    if (change.sheet || change.tool) dropStroke();
    if (change.tool) fitter.release();
    refresh();
  },
  press: moveByKey,
  begin: (at, reach) => fitter.begin(at) ?? begin(at, reach),
  hover,
  preview,
  paint(pen) {
    const lap = isSketch() ? null : checking.report?.summary?.path;
    if (lap && state.showLap) paintLap(pen, lap, checking.isBusy || preview() ? 0.25 : 1);
    paintFindings(pen, findings(), checking.isBusy);
    paintTool(pen);
  },
};
