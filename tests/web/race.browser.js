// People at the keypad: turns, blocks, draws, crashes and checkpoints.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { desktop, phone, withPage } from './browser.js';
import { lane } from './files.js';
import { beginPair, beginRace, cars, drive, mayMove, pickStarts } from './racing.js';

test('two people at one screen: a block, a move taken back, a win', () =>
  withPage(phone, async (visit) => {
    await beginRace(visit, 'SS.......F', ['human', 'human']);
    await visit.press('Draw lots and start');
    const [, first] = (await visit.sees('#turn', /picks a start/)).match(/(Player \d) won the lot/);
    const second = first === 'Player 1' ? 'Player 2' : 'Player 1';
    await visit.press('Start 1, at 0,0');
    await visit.press('Start 1, at 1,0');
    await visit.press('6: to 1,0, taken by another car');
    await visit.sees('#turn', 'That is a crash');
    await visit.press('5: to 0,0, free');
    await visit.sees('#turn', `${second} to move`);
    await visit.press('Take back');
    await visit.sees('#turn', `${first} to move`);
    assert.deepEqual(await cars(visit), [[[0, 0]], [[1, 0]]]);
    for (const key of '56666666') await drive(visit, key);
    await visit.sees('#turn', `${second} wins in 4 moves`);
    await visit.sees('#standings', `blocked by ${second} on move 1`);
    await visit.press('Review the game');
    await visit.sees('#moments', `Blocked at 1,0 by ${second}, which costs 1 move`);
    assert.equal(await visit.page.locator('#chart .block').count(), 1);
  }));

test('a third repetition is a draw, in the race and in its review, but people may play on', () =>
  withPage(desktop, async (visit) => {
    await beginRace(visit, lane, ['human', 'human']);
    await visit.press('Draw lots and start');
    await visit.press('Start 1, at 0,0');
    await visit.press('Start 1, at 0,1');
    for (const key of '5555') await drive(visit, key);
    await visit.sees('#turn', /to move.*That is a draw/);
    await visit.press('Review the game');
    await visit.sees('#outcome', /A draw.*third time/);
    await visit.press('Race');
    await drive(visit, '6');
    await visit.sees('#turn', 'Choose one of the nine targets');
  }));

test('a crash is confirmed, and the review finds the point of no return', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await beginRace(visit, 'S........\n########.\n########F\n', ['human']);
    await visit.press('Start');
    await visit.press('Start 1, at 0,0');
    for (const key of 'gggdf') await drive(visit, key);
    await visit.sees('#turn', 'That is a crash');
    await page.keyboard.press('f');
    await visit.sees('#turn', /Crashed.*You hit the wall/);
    await visit.press('Review the game');
    await visit.sees('#chart', 'no return');
    await visit.sees('#moments', /3\?\? The point of no return: a crash is now certain/);
    await visit.sees('#results', 'The deciding mistake was move 3');
    await visit.press('Play');
    await visit.sees('#commentary', /hit the wall/);

    // The game belongs to the track as it was, and comes back with it.
    await visit.open('lane.track', lane);
    await visit.sees('#outcome', 'No game yet');
    await visit.press('Draw');
    await visit.press('Undo');
    await visit.press('Race');
    await visit.sees('#turn', 'Crashed');
  }));

test('a warning names what would be hit, and Escape dismisses it', () =>
  withPage(desktop, async (visit) => {
    await beginPair(visit, lane);
    await pickStarts(visit);
    await drive(visit, '2');
    await visit.sees('#turn', /That is a crash.*It hits Bo's car/);
    await drive(visit, '8');
    await visit.sees('#turn', /That is a crash.*It hits the wall/);
    await visit.page.keyboard.press('Escape');
    await visit.sees('#turn', 'Ann to move');
    await drive(visit, '8');
    await visit.sees('#turn', 'That is a crash');

    await visit.press('Draw');
    await beginRace(visit, 'slip: 0.2\ncrash: restart\nS...F', ['human']);
    await visit.press('Start');
    await visit.press('Start 1, at 0,0');
    await drive(visit, '8');
    await visit.sees('#turn', /That is a crash.*It hits the wall/);
  }));

test('passed, due and later checkpoints differ on the paper', () =>
  withPage(desktop, async (visit) => {
    await beginRace(visit, 'S1...2...3..F\n.1...2...3..F\n.1...2...3..F\n', ['human']);
    await visit.press('Start');
    await visit.press('Start 1, at 0,0');
    const looks = async () => {
      await mayMove(visit);
      return Promise.all([1, 5, 9].map(async (x) => `${await visit.colourAt([x + 0.35, 2.35])}`));
    };
    const [due, later, last] = await looks();
    assert.notEqual(due, later);
    assert.equal(later, last);
    await drive(visit, '6');
    const [passed, ...rest] = await looks();
    assert.deepEqual(rest, [due, later]);
    assert.ok(passed !== due && passed !== later);
  }));
