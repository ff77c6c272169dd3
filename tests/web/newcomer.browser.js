// The first minute: the welcome, the lessons, and the signs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { arc, desktop, phone, withPage } from './browser.js';
import { beginRace, drive, mayMove, openTrack } from './racing.js';

test('a first visit offers three things, and a stray touch draws nothing', () =>
  withPage(phone, async (visit) => {
    const { page } = visit;
    assert.deepEqual(await page.locator('#welcome button:visible').allTextContents(), [
      'Race it',
      'Draw your own',
      'Open a file or photo',
    ]);
    const { sheet } = await visit.state();
    await visit.touch(arc([20, 20], [8, 8], 0, 90));
    assert.deepEqual((await visit.state()).sheet, sheet);

    await visit.press('Open a file or photo');
    await visit.sees('#open-dialog', 'Choose a file');
    await page.keyboard.press('Escape');
    await visit.press('Draw your own');
    await visit.sees('#verdict', 'Draw the walls');
    await visit.touch(arc([12, 15], [8, 8]));
    assert.equal((await visit.state()).sheet.track.walls.length, 1);
    await page.reload();
    await visit.sees('#verdict', 'Draw the walls');
    assert.ok(await page.locator('#welcome').isHidden());
  }));

test('the rule is taught in the first moves, until the car has been braked', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await visit.press('Race it');
    await visit.sees('#lesson', 'Choose a numbered ring');
    assert.doesNotMatch(await page.textContent('#turn'), /lot/);
    await page.keyboard.press('1');
    await visit.sees('#lesson', 'at rest');

    await visit.press('Draw');
    await beginRace(visit, `S${'.'.repeat(30)}F`, ['human'], { hasLessons: true });
    await visit.press('Start');
    await visit.press('Start 1, at 0,0');
    await drive(visit, '6');
    await visit.sees('#lesson', 'You moved 1 right. The middle ring repeats that move');
    await drive(visit, '6');
    await visit.sees('#lesson', 'You moved 2 right');
    await drive(visit, '5');
    await visit.sees('#lesson', 'brake well before a bend. Try it: press 4.');
    await drive(visit, '4');
    await page.locator('#coach').waitFor({ state: 'hidden' });

    await visit.press('New race');
    await visit.press('Start');
    await visit.press('Start 1, at 0,0');
    await mayMove(visit);
    assert.ok(await page.locator('#coach').isHidden());
  }));

test('a learner is warned before a crash is certain, and then pointed to Take back', () =>
  withPage(phone, async (visit) => {
    const { page } = visit;
    await beginRace(visit, 'S........\n########.\n########F\n', ['human'], { hasLessons: true });
    await visit.press('Start');
    await visit.press('Start 1, at 0,0');
    for (const key of '66') await drive(visit, key);
    await visit.press('6: to 6,0, no way to the finish');
    assert.doesNotMatch(await visit.sees('#turn', 'past saving'), /Escape/);
    assert.equal(await page.locator('#keypad .star').count(), 0);
    await drive(visit, '6');
    assert.doesNotMatch(await visit.sees('#lesson', 'Take back a move'), /green ring/);
    await drive(visit, '4');
    await drive(visit, '4');
    await visit.sees('#turn', 'That is a crash');
    await drive(visit, '4');
    await visit.sees('#news', 'Take back undoes');
    await visit.sees('#standings', /You.*Out on move 5: the car /);
    await visit.press('Send as a link');
    assert.doesNotMatch(await visit.sees('#link-dialog', 'review the game'), /link back/);
  }));

test('the signs are explained beside the keypad and in the review', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await beginRace(visit, 'S........\n########.\n########F\n', ['human'], { hasLessons: true });
    await visit.press('Start');
    await visit.press('Start 1, at 0,0');
    await visit.press('No more lessons');
    assert.ok(await page.locator('#coach').isHidden());
    assert.equal(await visit.sees('#signs', 'crash'), '× a crash');
    await page.getByLabel('Hints').check();
    for (const key of '566') await drive(visit, key);
    await visit.sees('#signs', /! no way to the finish.*★ proved best/);
    await drive(visit, '6');
    await visit.press('Review');
    await visit.sees('#grades', /\?! an inaccuracy.*\?\? a blunder.*\+ moves lost/);
    await page.locator('#moments button').first().click();
    assert.doesNotMatch(await visit.sees('#grade', '?! an inaccuracy'), /mistake|blunder/);
  }));

test('a message goes with the view, the sheet or the game that it was about', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    // No message may go by growing old.
    await page.evaluate(() => {
      const wait = setTimeout;
      globalThis.setTimeout = (work, ms) => (ms > 2000 ? 0 : wait(work, ms));
    });
    await openTrack(visit, 'S...F');
    const noGame = { name: 'list.txt', mimeType: 'text/plain', buffer: Buffer.from('?') };
    for (const moveOn of [
      () => openTrack(visit, 'S....F\nS....F\n'),
      () => visit.press('Race'),
      () => visit.press('Draw lots and start'),
    ]) {
      await page.locator('#game-file').setInputFiles(noGame);
      await visit.sees('#toast', /\w/);
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
      await moveOn();
      await page.locator('#toast').waitFor({ state: 'hidden' });
    }
  }));
