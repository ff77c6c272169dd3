import assert from 'node:assert/strict';
import { test } from 'node:test';
import { desktop, phone, singleFile, withPage } from './browser.js';
import { gameFile, lane, line, saveGame } from './files.js';
import {
  beginPair,
  beginRace,
  cars,
  drive,
  mayMove,
  openTrack,
  pickStarts,
  setHouseRules,
} from './racing.js';
import { bundled } from './server.js';

test('race the engine to the end, reload in the middle, and review it', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await beginRace(visit, bundled('oval.track'), ['human', 'perfect']);
    await visit.press('Draw lots and start');
    await visit.sees('#turn', /Pick your start.*won the lot/);
    await page.keyboard.press('1');
    await visit.sees('#turn', 'Your move');
    assert.equal(await page.locator('#keypad button').count(), 9);
    // Two moves thrown away, which the perfect engine will not give back.
    for (const key of ['5', 'Numpad5']) await drive(visit, key);
    await page.getByLabel('Hints').check();
    await visit.sees('#keypad', /2\d/);

    const best = page.locator('#keypad button:has(.star)').first();
    const end = page.getByRole('button', { name: 'Review the game' });
    for (let move = 0; ; move++) {
      await best.or(end).waitFor();
      if (await end.isVisible()) break;
      if (move === 5) {
        const before = await cars(visit);
        await page.reload();
        await best.waitFor();
        assert.deepEqual(await cars(visit), before);
      }
      // A click on the paper, on the target that the hint names.
      const [, x, y] = (await best.getAttribute('aria-label')).match(/to (\d+),(\d+)/);
      const made = (await cars(visit)).flat().length;
      await visit.stroke([[Number(x), Number(y)]]);
      assert.ok((await cars(visit)).flat().length > made);
    }
    const ending = (await visit.sees('#turn', /The engine wins in \d+ moves/)).match(/.*moves/)[0];

    await end.click();
    await visit.sees('#outcome', ending);
    await visit.sees('#chart', 'Moves lost');
    const seat = (await visit.state()).game.players.indexOf('human');
    await page.locator(`#moments button:has(.seat-${seat})`).first().click();
    await visit.sees('#commentary', /You, move 1.*Loses 1 move.*Better was/);
    await page.keyboard.press('ArrowRight');
    const step = await page.inputValue('#step');
    await page.reload();
    await visit.sees('#outcome', ending);
    assert.equal(await page.inputValue('#step'), step);
  }));

test('a game with dice is hinted at, saved, reopened and reviewed, beside the policy', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await beginRace(visit, 'S.......\n######..\n######FF\n', ['human', 'human']);
    await page.locator('#house-rules [name=crash]').selectOption('restart');
    await page.locator('#house-rules [name=slip]').fill('0.25');
    await page.keyboard.press('Tab');
    await visit.sees('#race-obstacle', 'for one car');
    await visit.press('Remove car 2');
    await visit.press('Start');
    await visit.press('Start 1, at 0,0');
    await page.getByLabel('Hints').check();
    await visit.sees('#advice', /At best, \d+\.\d\d moves expected, .*% risk/);
    const move = async (keys) => {
      const made = (await cars(visit))[0].length;
      for (const key of keys) await drive(visit, key);
      await page.waitForFunction(
        (count) => globalThis.racetrack.state.game.cars[0].length > count,
        made,
      );
      await visit.sees('#drivers', `${made} move`);
      return page.textContent('#news');
    };
    // Into the wall, until the dice have both let the car crash and held it back.
    for (
      let news = '';
      !/Chance sends the car to 0,0, not 0,-1/.test(news) || !/starts again on 0,0/.test(news);
    )
      news += await move('88');
    const { luck } = (await visit.state()).game;
    await move('5');
    await visit.press('Take back');
    await visit.sees('#drivers', `${luck.length} moves`);
    assert.deepEqual((await visit.state()).game.luck, luck);

    await visit.press('Review');
    const result = await visit.sees('#results', /choices added .* luck/);
    const saved = await saveGame(visit);
    await openTrack(visit, 'S.......\n######..\n######FF\n');
    await visit.open('mine.game', saved);
    await visit.sees('#differences', /slip/);
    assert.equal(await visit.sees('#results', /choices/), result);
    assert.deepEqual((await visit.state()).game.luck, luck);
    await visit.sees('#moments', /Chance sends the car to 0,0.*The choice costs/);
    await page.locator('#moments button').first().click();
    await visit.press('Show the line from here');
    await visit.sees('#line-words', 'moves expected');

    await visit.press('Policy');
    await visit.sees('#outcome', 'Nothing is left to chance');
    await openTrack(visit, 'slip: 0.5\ncrash: stop\nSF\n');
    await visit.sees('#outcome', /2\.00 moves expected.*Proved: between/);
  }));

test('the engine drives a lone car home through the wind', () =>
  withPage(desktop, async (visit) => {
    await beginRace(visit, 'wind: 0.1\ncrash: stop\nS..F\n', ['perfect']);
    await visit.press('Start');
    await visit.sees('#turn', /Finished in \d+ moves/);
  }));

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

test('review the optimal lap with its corridor, the perfect duel, and a typed game', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    const track = bundled('oval.track');
    await visit.open('oval.track', track);
    await visit.sees('#verdict', '22 moves');
    await visit.press('Review');
    await visit.sees('#outcome', '22 moves, none lost');
    const [x, y] = (await visit.server.ask('analyze', { track })).corridor[0];
    const blue = async () => (await visit.colourAt([x + 0.35, y + 0.35]))[2];
    const shaded = await blue();
    await page.getByLabel('Corridor').uncheck();
    assert.ok(shaded < (await blue()) - 30, 'the corridor is yellow');
    await visit.press('To the end');
    await visit.sees('#commentary', /Move 22.*Finished/);

    const duel = await visit.server.ask('duel', { track });
    await visit.press('Perfect duel');
    await visit.sees('#outcome', new RegExp(`wins in ${duel.moves} moves.*Proved`));
    assert.equal(await page.locator('#moments li').count(), duel.blocks.length);

    const buffer = Buffer.from('\ufeff15,3\r\n16,3\r\n17,3\r\n', 'utf16le');
    await page
      .locator('#game-file')
      .setInputFiles({ name: 'paper.txt', mimeType: 'text/plain', buffer });
    await visit.sees('#outcome', 'An unfinished game');
    assert.deepEqual(await cars(visit), [
      [
        [15, 3],
        [16, 3],
        [17, 3],
      ],
    ]);
  }));

test('five cars with penalties: raced to the end, saved, resumed and reviewed', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    const track = `S${'.'.repeat(28)}F\n`.repeat(5);
    const names = ['Ann', 'Bo', 'Cy', 'Di', 'Ed'];
    await beginRace(visit, track, ['human', 'easy', 'medium', 'hard', 'perfect', 'easy']);
    await visit.sees('#race-obstacle', '5 starts, too few for 6 cars');
    assert.ok(await page.locator('#begin').isDisabled());
    await visit.press('Remove car 6');
    for (const [i, name] of names.entries())
      await page.getByLabel(`Name of car ${i + 1}`).fill(name);
    await page.getByLabel('Colour of car 1').fill('#aa0066');
    await setHouseRules(visit, 2);
    // A lot that Ann wins, so that no car is in the way of her first move.
    let seed = 0;
    while ((await visit.server.ask('lot', { seed, cars: 5 })).first !== 0) seed++;
    await page.evaluate((drawn) => (crypto.getRandomValues = () => [drawn]), seed);
    await visit.press('Draw lots and start');
    await visit.sees('#turn', 'Ann picks a start');
    await page.keyboard.press('1');
    for (const key of '44') await drive(visit, key);
    await visit.sees('#news', 'Ann hit the wall on move 1, and stopped. Ann misses 2 turns.');
    await mayMove(visit);
    const { game: before } = await visit.state();
    const saved = await saveGame(visit);

    // The track's file knows nothing of the house rules.
    await openTrack(visit, track);
    await visit.open('ours.game', saved);
    await visit.sees('#own-terms', 'crash: stop where the track has out');
    await visit.sees('#results li:has(b:text-is("Ann"))', '1 crash');
    await page.getByLabel("Judge by the track's").check();
    await visit.sees('#results li:has(b:text-is("Ann"))', 'Out on move 1');
    await page.getByLabel("Judge by the track's").uncheck();
    await visit.sees('#results li:has(b:text-is("Ann"))', '1 crash');
    await visit.press('Resume the race');
    await visit.sees('#turn', 'Ann to move');
    const { game: after } = await visit.state();
    for (const key of ['players', 'names', 'colours', 'seed', 'cars'])
      assert.deepEqual(after[key], before[key], key);
    const seat = after.names.indexOf('Ann');
    assert.equal(
      await page
        .locator(`#drivers .seat-${seat}`)
        .evaluate((badge) => getComputedStyle(badge).backgroundColor),
      'rgb(170, 0, 102)',
    );

    await page.getByLabel('Hints').check();
    const advised = page.locator('#keypad button:is([data-advised], :has(.star))').first();
    const end = page.getByRole('button', { name: 'Review the game' });
    for (;;) {
      await advised.or(end).first().waitFor();
      if (await end.isVisible()) break;
      await advised.click();
    }
    await visit.sees('#standings', /1st in.*2nd in.*3rd in.*4th in.*5th in/);
    await visit.sees('#standings li', /Ann\d.. in \d+ moves, \d moves behind.*1 crash/);
    assert.equal(await page.locator('#standings li').count(), 5);

    await visit.open('ended.game', await saveGame(visit));
    await visit.sees('#outcome', /wins in \d+ moves/);
    await page.locator('#results li:has(b:text-is("Ann")) button').first().click();
    await visit.sees('#commentary', /Ann, move 1\? \+3.*hit the wall, and stops.*Loses 3 moves/);
    await visit.press('To the start');
    await visit.press('Show the line from here');
    await visit.sees('#line-words', 'Ann: the green line takes 8 moves');
  }));

test('where crashes stop, another car cannot be chosen, and the loser may race on', () =>
  withPage(phone, async (visit) => {
    const { page } = visit;
    await beginRace(visit, 'SS..F', ['human', 'human']);
    await setHouseRules(visit, 0);
    await page.getByLabel('Race on').check();
    await visit.press('Draw lots and start');
    await visit.press('Start 1, at 0,0');
    await visit.press('Start 1, at 1,0');
    const taken = page.getByRole('button', { name: '6: to 1,0, not allowed' });
    assert.equal(await taken.getAttribute('aria-disabled'), 'true');
    for (const key of '65666') await drive(visit, key);
    await visit.sees('#drivers', 'Place 1');
    for (const key of '66') await drive(visit, key);
    await visit.sees('#standings', /1st in 2 moves.*2nd in 4 moves/);
  }));

test('no move has a star before the race is rated', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    const rate = await visit.holdBack(/"race":true/);
    await beginRace(visit, lane, ['human', 'human']);
    await visit.press('Draw lots and start');
    await visit.press('Start 1, at 0,0');
    await visit.press('Start 1, at 0,1');
    await page.getByLabel('Hints').check();
    await visit.sees('#advice', 'not proved best');
    assert.equal(await page.locator('#keypad .star').count(), 0);
    await rate();
    await visit.sees('#keypad', '★');
  }));

test('a beaten engine may be asked to block, and says what that costs it', () =>
  withPage(desktop, async (visit) => {
    const track = 'S......\nS......\n#####..\nF......\n';
    await beginRace(visit, track, ['human', 'perfect']);
    await visit.page.getByLabel('A beaten engine blocks').check();
    await visit.press('Draw lots and start');
    await visit.sees('#turn', 'Pick your start');
    await visit.page.keyboard.press('1');
    await mayMove(visit);
    const { blocks } = await visit.server.ask('open-game', { track, game: await saveGame(visit) });
    const beaten = [line('0,0 1,0 3,0'), line('0,1 1,1')];
    const game = { track, cars: beaten, players: ['human', 'perfect'], blocks };
    await visit.open('beaten.game', await gameFile(visit, game));
    await visit.press('Resume the race');
    await visit.sees('#news', 'The engine gives up 1 move');
  }));

test("a race goes on after the engine's move was cancelled, and so does its review", () =>
  withPage(desktop, async (visit) => {
    await beginRace(visit, lane, ['perfect']);
    for (const [request, begin, verdict, again] of [
      [/api\/engine|"command":"engine"/, 'Start', '#turn', 'Go on'],
      [/"seconds"/, 'Review the game', '#outcome', 'Try again'],
    ]) {
      const release = await visit.holdBack(request);
      await visit.press(begin);
      await visit.press('Cancel');
      // Cancel ends a worker, but the server finishes so short a search all the same.
      if (singleFile) await visit.sees(verdict, 'cancelled');
      await release();
      if (singleFile) await visit.press(again);
      await visit.sees(verdict, 'Finished in 5 moves');
    }
  }));

test('once no person is left in the race, its end can be skipped to', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await beginRace(visit, lane, ['human', 'perfect']);
    await visit.press('Draw lots and start');
    await visit.sees('#turn', 'Pick your start');
    await page.keyboard.press('1');
    await drive(visit, '4');
    assert.ok(await page.locator('#skip').isHidden());
    // From here, a race that waits between moves never ends.
    await page.evaluate(() => (globalThis.setTimeout = () => 0));
    await drive(visit, '4');
    await visit.press('Skip to the end');
    await visit.sees('#turn', 'The engine wins in 5 moves');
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
