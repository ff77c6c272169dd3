// Racing under house rules: dice, penalties, crashes that stop, and racing on.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { desktop, phone, withPage } from './browser.js';
import { saveGame } from './files.js';
import { beginRace, cars, drive, mayMove, openTrack, setHouseRules } from './racing.js';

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
