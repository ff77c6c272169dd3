import assert from 'node:assert/strict';
import { test } from 'node:test';
import { desktop, phone, withPage } from './browser.js';
import { bundled } from './server.js';

const lane = 'S.............F\nS.............F\n';

async function beginRace(visit, track, mode) {
  await visit.open('mine.track', track);
  await visit.page.locator('#open-dialog').waitFor({ state: 'hidden' });
  await visit.press('Race here');
  await visit.page.getByLabel(mode).check();
}

/** Presses a key of the keyboard as soon as a person may move. */
async function drive({ page }, key) {
  await page.locator('#keypad [aria-disabled=false]').first().waitFor();
  await page.keyboard.press(key);
}

const cars = async (visit) => (await visit.state()).game.cars;

test('race the engine to the end, reload in the middle, and review it', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await beginRace(visit, bundled('oval.track'), 'You against the engine');
    await page.getByLabel("The engine's level").selectOption('perfect');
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

test('two people at one screen: a block, a move taken back, a win', () =>
  withPage(phone, async (visit) => {
    await beginRace(visit, 'SS.......F', 'Two people at this screen');
    await visit.press('Draw lots and start');
    const [, first] = (await visit.sees('#turn', /picks a start/)).match(/(Player \d) won the lot/);
    const second = first === 'Player 1' ? 'Player 2' : 'Player 1';
    await visit.press('Start 1, at 0,0');
    await visit.press('Start 1, at 1,0');
    await visit.press('6: to 1,0, taken by the other car');
    await visit.sees('#turn', 'That is a crash');
    await visit.press('5: to 0,0, free');
    await visit.sees('#turn', `${second} to move`);
    await visit.press('Take back');
    await visit.sees('#turn', `${first} to move`);
    assert.deepEqual(await cars(visit), [[[0, 0]], [[1, 0]]]);
    for (const key of '56666666') await drive(visit, key);
    await visit.sees('#turn', `${second} wins in 4 moves`);
    await visit.press('Review the game');
    await visit.sees('#moments', 'Blocked at 1,0, which costs 1 move');
    assert.equal(await visit.page.locator('#chart .block').count(), 1);
  }));

test('a third repetition is a draw, in the race and in its review, but people may play on', () =>
  withPage(desktop, async (visit) => {
    await beginRace(visit, lane, 'Two people at this screen');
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
    await beginRace(visit, 'S........\n########.\n########F\n', 'You alone');
    await visit.press('Start');
    await visit.press('Start 1, at 0,0');
    for (const key of 'gggdf') await drive(visit, key);
    await visit.sees('#turn', 'That is a crash');
    await page.keyboard.press('f');
    await visit.sees('#turn', /Crashed.*You hit the wall/);
    await visit.press('Review the game');
    await visit.sees('#chart', 'no return');
    await visit.sees('#moments', /3\?\? The point of no return: a crash is now certain/);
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
