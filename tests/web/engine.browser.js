// The engine in a race: as a rival, as an adviser, cancelled and skipped.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { desktop, singleFile, withPage } from './browser.js';
import { gameFile, lane, line, saveGame } from './files.js';
import { beginRace, cars, drive, mayMove } from './racing.js';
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
