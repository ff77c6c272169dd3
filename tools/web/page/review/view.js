// Review: choosing what to look at, and fetching its story.
import { Channel } from '../api.js';
import { fit, repaint } from '../board/board.js';
import { wear } from '../board/liveries.js';
import { checking, obstacle } from '../checking.js';
import { all, button, input, part, showVerdict } from '../dom.js';
import { tellFault } from '../notices.js';
import { playedGame, requestFor, state, trackSignature, trackText, update } from '../store.js';
import { sentence } from '../words.js';
import { dropStory, playback, showStep, story, tellStory } from './playback.js';
import { duelStory, gameStory, lapStory, policyStory } from './story.js';
/** @import {Analysis} from '../types.js' */
/** @import {Story} from './story.js' */

// A first look shows the game at once, and a second proves what takes longer.
const reviewSeconds = [1, 30];

const storyChannel = new Channel('story', 'Working it out');
const analysisChannel = new Channel('analyze', 'Finding the optimal lines');
const subjects = all('[data-subject]');

/** Why there is no story; empty while it is on its way. */
let fault = '';
/** @type {{signature: string, result: Analysis} | null} */
let analysis = null;
/** @type {{signature: string, story: Story} | null} */
let provedDuel = null;
/** What was against a story at the last try; null while the check is to be waited for. @type {string | null} */
let hindrance = '';

const knownAnalysis = () => (analysis?.signature === trackSignature() ? analysis.result : null);

const shownGame = () => (state.subject === 'game' ? playedGame() : null);
/** The track's corridor says nothing about a policy, or about a game under other rules. */
const hasOwnTerms = () =>
  state.subject === 'policy' || Boolean(shownGame()?.own && !shownGame()?.byTrack);

function presentHindrance() {
  if (checking.isBusy) return null;
  if (state.subject === 'policy' && !obstacle() && checking.report?.dice === false)
    return 'Nothing is left to chance here. Set slip or wind among the rules of the Draw view.';
  const isLone = state.subject === 'duel' && checking.report?.starts.length === 1;
  return obstacle() || (isLone ? 'A duel needs two starts, and this track has one.' : '');
}

async function analyze() {
  const own = trackSignature();
  const result = knownAnalysis() ?? (await analysisChannel.ask('analyze', { track: trackText() }));
  if (result) analysis = { signature: own, result };
  repaint();
  return result;
}

async function fetchStory() {
  const track = trackText();
  const game = playedGame();
  if (state.subject === 'lap') {
    const result = await analyze();
    if (result && state.subject === 'lap') tellStory(lapStory(result));
  } else if (state.subject === 'duel') {
    if (provedDuel?.signature === trackSignature()) return tellStory(provedDuel.story);
    const duel = await storyChannel.ask('duel', { track });
    if (!duel) return;
    tellStory(duelStory(duel));
    if (duel.proved && story) provedDuel = { signature: trackSignature(), story };
  } else if (state.subject === 'policy') {
    const policy = await storyChannel.ask('policy', { track, places: true });
    if (policy) tellStory(policyStory(policy));
  } else if (game) {
    for (const seconds of reviewSeconds) {
      const review = await storyChannel.ask('review', { ...requestFor(game), seconds });
      if (review) tellStory(gameStory(review, game));
      if (review?.limit !== 'time') return;
    }
  }
}

function load() {
  leave();
  hindrance = presentHindrance();
  fault = '';
  if (hindrance === '') {
    fetchStory().catch((error) => {
      fault = error.message;
      refresh();
    });
    if (state.showCorridor && state.subject !== 'lap') analyze().catch(tellFault);
  }
  refresh();
}

function verdict() {
  if (story) return story.verdict;
  if (hindrance || fault)
    return { headline: 'Nothing to show', detail: sentence(hindrance || fault) };
  if (state.subject !== 'game' || playedGame()) return { headline: 'Working it out…' };
  return { headline: 'No game yet', detail: 'Race on this track, or open a saved or typed game.' };
}

function refresh() {
  if (state.view !== 'review') return;
  for (const subject of subjects)
    subject.ariaPressed = String(subject.dataset.subject === state.subject);
  const game = shownGame();
  wear(game?.colours);
  showVerdict(part('outcome'), verdict());
  part('own-terms').hidden = !game?.own;
  part('differences').textContent = game?.byTrack
    ? 'The game was saved with other rules or starts than the track has.'
    : (game?.own?.differences.map(sentence).join(' ') ?? '');
  input('by-track').checked = Boolean(game?.byTrack);
  part('summary').hidden = !story?.results;
  part('corridor-switch').hidden = hasOwnTerms();
  button('race-on').hidden = story?.isOver !== false;
  part('story').hidden = !story;
  button('review-again').hidden = !fault && !story?.isCutShort;
  button('open-game').hidden = state.subject !== 'game' || Boolean(hindrance);
  showStep();
  repaint();
}

function leave() {
  dropStory();
  storyChannel.drop();
  analysisChannel.drop();
}

for (const subject of subjects)
  subject.onclick = () => update({ subject: subject.dataset.subject, step: 0 });
button('race-on').onclick = () => update({ view: 'race' });
input('by-track').onchange = () =>
  update({ game: state.game && { ...state.game, byTrack: input('by-track').checked } });
button('review-again').onclick = load;

/** @type {import('../board/board.js').View} */
export const reviewView = {
  ...playback,
  enter() {
    fit();
    if (state.subject === 'game' && !playedGame()) update({ subject: 'lap', step: 0 });
    else load();
  },
  leave,
  refresh(change) {
    if (change.subject) fit();
    if (change.showCorridor && hindrance === '') analyze().catch(tellFault);
    if (change.sheet || change.game || change.subject || hindrance !== presentHindrance()) load();
    else refresh();
  },
  corridor: () => (state.showCorridor && !hasOwnTerms() ? knownAnalysis()?.corridor : undefined),
};
