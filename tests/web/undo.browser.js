import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { desktop, phone, Visit, withPage } from './browser.js';
import { drop, gameFile, holds, lane, line, saved, shows } from './files.js';
import { drive } from './racing.js';
import { bundled, sourceFile } from './server.js';

const track = async (visit) => (await visit.state()).sheet.track;
const [first, second] = [[line('0,0 1,0'), line('0,1 1,1')], [line('0,1 1,1 3,1')]];

async function openLane(visit, cars) {
  await drop(visit, 'lane.track', lane);
  await shows(visit, 'Lane');
  await drop(visit, 'a.game', await gameFile(visit, { track: lane, cars }));
  await holds(visit, cars);
}

test('New and Open can be taken back after a reload, and so can the taking back', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await visit.press('New');
    for (const y of [5, 10, 15]) await visit.stroke(line(`5,${y} 20,${y}`));
    const drawn = await track(visit);
    await visit.press('New');
    await visit.press('New');
    await page.reload();
    await visit.press('Undo');
    assert.deepEqual(await track(visit), drawn);

    await drop(visit, 'oval.track', bundled('oval.track'));
    await shows(visit, 'Oval');
    await visit.press('Review');
    await page.reload();
    await visit.sees('#outcome', '22 moves');
    await page.keyboard.press('Control+z');
    assert.deepEqual(await track(visit), drawn);

    for (let step = 0; step < 2; step++) await visit.press('Undo');
    await shows(visit, 'Classic');
    assert.equal(await page.getAttribute('#undo', 'aria-disabled'), 'true');
    await page.reload();
    for (let step = 0; step < 2; step++) await visit.press('Redo');
    assert.deepEqual(await track(visit), drawn);
  }));

test('a game that was opened over, raced over or edited away comes back after a reload', () =>
  withPage(phone, async (visit) => {
    const { page } = visit;
    const takeBack = async () => {
      await page.reload();
      await visit.press('Undo');
      await holds(visit, first);
    };
    await openLane(visit, first);
    await drop(visit, 'b.game', await gameFile(visit, { track: lane, cars: second }));
    await holds(visit, second);
    await takeBack();

    await visit.press('Race');
    await visit.press('New race');
    await visit.press('Draw lots and start');
    await visit.sees('#turn', 'Pick your start');
    await page.keyboard.press('1');
    await takeBack();
    await visit.sees('#turn', 'Player 1 to move');

    await visit.press('Draw');
    await visit.touch([[7, 0]]);
    await takeBack();
    await visit.press('Race');
    await visit.sees('#turn', 'Player 1 to move');
    const overflow = await page.$eval('header', (box) => box.scrollWidth - box.clientWidth);
    assert.equal(overflow, 0);
  }));

test('a wrong picture is taken back, and a photo is stored once', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    const before = await track(visit);
    await drop(visit, 'photo.jpg', readFileSync(sourceFile('docs/photo.jpg')));
    await shows(visit, 'Photo');
    await visit.stroke(line('5,5 9,5'));
    const { photo } = await visit.state();
    const copies = () =>
      page.evaluate(() => Object.values(localStorage).join().split('data:image').length - 1);
    assert.equal(await copies(), 1);
    await visit.press('New');
    assert.equal(await copies(), 1);
    await page.reload();
    await visit.press('Undo');
    assert.deepEqual((await visit.state()).photo, photo);
    for (let step = 0; step < 2; step++) await visit.press('Undo');
    assert.deepEqual(await track(visit), before);
  }));

test('in a full storage, the earlier steps make room for the present work', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await visit.press('New');
    await page.evaluate(() => {
      for (const storage of [localStorage, sessionStorage]) {
        for (let size = 1 << 22; size > 0; size >>= 1) {
          try {
            storage.setItem(`other-${size}`, 'x'.repeat(size));
          } catch {
            // A smaller one may fit.
          }
        }
      }
    });
    await drop(visit, 'oval.track', bundled('oval.track'));
    await shows(visit, 'Oval');
    await page.reload();
    await visit.sees('#verdict', '22 moves');
    await drop(visit, 'wide.track', 'S...F\n'.repeat(1000));
    await visit.sees('#toast', 'cannot keep all of this');
  }));

test("an earlier page's storage opens, with any key, and whatever became of the steps", () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await page.evaluate(() => {
      sessionStorage['racetrack-1.history'] = '{"past": 7';
      sessionStorage['racetrack-1.novel'] = '[1]';
    });
    await page.reload();
    await visit.sees('#verdict', '61 moves');
    assert.deepEqual((await visit.state()).novel, [1]);
  }));

async function newTab({ page, server }) {
  const [tab] = await Promise.all([
    page.context().waitForEvent('page'),
    page.evaluate(() => open(location.href, '', 'noopener')),
  ]);
  await tab.locator('body[data-view]').waitFor();
  return new Visit(tab, server);
}

test('reloading an old tab leaves the later work of another for the next visit', () =>
  withPage(desktop, async (visit) => {
    await (await newTab(visit)).page.fill('#name', 'Later');
    await visit.page.reload();
    await shows(visit, 'Classic');
    await shows(await newTab(visit), 'Later');
  }));

test("the work that a tab overwrites, another's steps too, is there to undo", () =>
  withPage(desktop, async (visit) => {
    await openLane(visit, first);
    await visit.press('Race');
    const other = await newTab(visit);
    await other.press('New');
    await other.page.fill('#name', 'Sketch');
    await other.press('New');
    // In turns, and neither tab's earlier stages may pile up.
    for (const name of ['A', 'B', 'Second']) {
      await other.page.fill('#name', name);
      const { game } = await visit.state();
      await drive(visit, '5');
      assert.notDeepEqual((await visit.state()).game, game);
    }
    const { cars } = (await visit.state()).game;

    const next = await newTab(visit);
    await shows(next, 'Lane');
    await holds(next, cars);
    const names = [];
    while ((await next.page.getAttribute('#undo', 'aria-disabled')) === 'false') {
      await next.press('Undo');
      names.push((await track(next)).name);
    }
    assert.deepEqual(names, ['Lane', 'Second', 'Sketch', 'Lane', 'Lane', 'Classic']);
  }));

test('a game brings its track, as one step to undo', () =>
  withPage(desktop, async (visit) => {
    await openLane(visit, first);
    const cars = [line('15,3 16,3')];
    await drop(visit, 'oval.game', await gameFile(visit, { track: bundled('oval.track'), cars }));
    await shows(visit, 'Oval');
    await visit.sees('#outcome', 'An unfinished game');
    await visit.press('Undo');
    await shows(visit, 'Lane');
    await holds(visit, first);

    // Saved as a grid, an outline has other walls than the game was played between.
    const track = bundled('classic.json');
    const { starts } = await visit.server.ask('check', { track });
    await drop(visit, 'classic.json', track);
    await shows(visit, 'Classic');
    await drop(visit, 'classic.track', (await saved(visit, 'track')).bytes);
    await visit.page.waitForFunction(() => globalThis.racetrack.state.sheet.track.rows);
    await drop(visit, 'classic.game', await gameFile(visit, { track, cars: [[starts[0]]] }));
    await holds(visit, [[starts[0]]]);
  }));

test('a game keeps its engine, its own starts and laps, and names in any script', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    const name = 'हिन्दी สนามแข่ง';
    const request = {
      track: bundled('oval.track'),
      cars: [line('20,3 21,3'), line('20,4 21,4')],
      starts: line('20,3 20,4'),
      laps: 2,
      players: ['human', 'hard'],
      names: ['प्रिया', 'می‌خواهم 🏁'],
    };
    await drop(visit, 'oval.track', request.track);
    await shows(visit, 'Oval');
    await page.fill('#name', name);
    for (const type of ['json', 'track']) {
      const file = await saved(visit, type);
      assert.equal(file.name, `हिन्दी-สนามแข่ง.${type}`);
      await page.fill('#name', 'Other');
      await drop(visit, 'any', file.bytes);
      await shows(visit, name);
      await visit.sees('#verdict', /moves at best/);
      if (type === 'json') await visit.press('Undo');
      await page.fill('#name', name);
    }
    await drop(visit, 'own.game', await gameFile(visit, request));
    await visit.sees('#differences', /laps: 2.*starts/);
    const { id } = (await visit.state()).game;
    await drop(visit, 'again.game', (await saved(visit, 'game')).bytes);
    await page.waitForFunction((old) => globalThis.racetrack.state.game.id !== old, id);
    await visit.sees('#differences', /laps: 2.*starts/);
    const { game } = await visit.state();
    for (const key of ['cars', 'players', 'names']) assert.deepEqual(game[key], request[key]);
    await visit.press('Race');
    await visit.sees('#turn', 'प्रिया to move');
  }));
