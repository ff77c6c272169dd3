import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { desktop, singleFile, withPage } from './browser.js';
import { drop, line, pageModule, saved, shows } from './files.js';
import { bundled, sourceFile, until, withServer } from './server.js';

// Only the server traces walls in a picture, and goes on with a reading that was cancelled.
const served = { skip: Boolean(singleFile) };

test('drop a photo, see it under its walls, mend it, and reload', served, () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await drop(visit, 'photo.jpg', readFileSync(sourceFile('docs/photo.jpg')));
    await visit.sees('#photo-switch', 'Photo');
    await visit.sees('#verdict', /moves at best/);
    const wall = (await visit.state()).sheet.track.walls[0];
    const spot = wall[Math.floor(wall.length / 2)];

    await visit.press('Eraser');
    await visit.stroke([spot]);
    await visit.sees('#findings [data-code=wall-gap]', /gap/);
    await page.reload();
    await visit.sees('#findings [data-code=wall-gap]', /gap/);
    // Where the traced wall is rubbed out, the ink of the photo shows.
    const darkest = async () => {
      const around = [-0.1, 0, 0.1].flatMap((x) =>
        [-0.1, 0, 0.1].map((y) => [spot[0] + x, spot[1] + y]),
      );
      return Math.min(
        ...(await Promise.all(around.map((at) => visit.colourAt(at)))).map(([red]) => red),
      );
    };
    await page.getByLabel('Photo', { exact: true }).uncheck();
    const bare = await darkest();
    await page.getByLabel('Photo', { exact: true }).check();
    await until(async () => (await darkest()) < bare - 30);

    const open = (await visit.state()).sheet.track.walls.find(
      (line) => `${line[0]}` !== `${line.at(-1)}`,
    );
    await visit.press('Wall');
    await visit.stroke([open[0], spot, open.at(-1)]);
    await visit.sees('#verdict', /moves at best/);
  }),
);

test('open bundled and generated tracks, and save each type', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await visit.press('Open');
    await page.getByLabel('Seed').fill('7');
    await visit.press('Generate');
    await page.waitForFunction(() => /\b7\b/.test(document.title));
    await visit.sees('#verdict', /moves at best/);

    await visit.press('Open');
    await visit.press('Oval');
    await visit.sees('#verdict', '22 moves');
    assert.deepEqual(await saved(visit, 'track'), {
      name: 'oval.track',
      bytes: Buffer.from(bundled('oval.track')),
    });
    for (const [type, start] of Object.entries({
      json: /"walls"/,
      svg: /<svg/,
      png: /^.PNG/,
      ...(!singleFile && { pdf: /^%PDF/ }),
    })) {
      const { name, bytes } = await saved(visit, type);
      assert.equal(name, `oval.${type}`);
      assert.match(bytes.toString('latin1'), start);
    }
  }));

test('a file that cannot be read says why, and takes the options that it needs', () =>
  withPage(desktop, async (visit) => {
    await drop(visit, 'empty.track', '');
    await visit.sees('#open-faults', /empty.track could not be read.*empty/);
    await drop(visit, 'lane.map', 'type octile\nheight 1\nwidth 7\nmap\n.......\n');
    await visit.page.locator('.rereading').getByLabel('Start').fill('0,0');
    await visit.page.locator('.rereading').getByLabel('Goal').fill('6,0');
    await visit.press('Read it again');
    await visit.sees('#verdict', '3 moves at best');
  }));

test("a grid's own symbols get their roles by clicks", () =>
  withPage(desktop, async (visit) => {
    await drop(visit, 'lane.csv', '1,1,1,1,1,1,1\n1,2,0,0,0,3,1\n1,0,0,0,0,0,1\n1,1,1,1,1,1,1\n');
    await visit.sees('#open-faults', /symbols are 1 \(18\)/);
    const symbols = visit.page.getByRole('group', { name: 'Roles' }).getByRole('button');
    for (const [index, role] of [
      [2, 'start'],
      [3, 'finish'],
    ]) {
      while (!(await symbols.nth(index).textContent()).endsWith(role))
        await symbols.nth(index).click();
    }
    const legend = visit.page.locator('.rereading').getByLabel('Legend');
    assert.equal(await legend.inputValue(), 'road=0,wall=1,start=2,finish=3');
    const release = await visit.holdBack(/api\/check|"check"/);
    await visit.press('Read it again');
    // A wrong role can still be put right, and without waiting for the check.
    await visit.page.getByText('How the file was read').click();
    await visit.page.locator('#reading [name=legend]').fill('road=0,wall=1,start=3,finish=2');
    await visit.press('Read it again');
    await visit.page.waitForFunction(() =>
      /F\.+S/.test(globalThis.racetrack.state.sheet.track.rows),
    );
    await release();
    await visit.sees('#verdict', '3 moves at best');
  }));

test("a track's name stays text", () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    const name = '<img src=x class=intruder>';
    await drop(visit, `${name}.track`, '');
    await visit.sees('#open-faults', name);
    await drop(visit, 'oval.track', bundled('oval.track').replace('Oval', name));
    await visit.sees('#verdict', '22 moves');
    await page.reload();
    await visit.sees('#verdict', '22 moves');
    assert.equal(await page.inputValue('#name'), name);
    assert.equal(await page.title(), `${name} · Racetrack`);
    assert.equal(await page.locator('.intruder').count(), 0);
  }));

test('each bundled track is the same game after the page has held it', () =>
  withServer([], async (server) => {
    const { textOf } = await pageModule('track.js');
    const { tracks } = await server.ask('about');
    assert.ok(tracks.includes('oval.track') && !tracks.includes('README.md'));
    for (const name of tracks) {
      const { json: opened } = await server.send('/api/open', { body: bundled(name) });
      const cars = [[opened.starts[0]]];
      // A saved game holds the fingerprint of the walls and gates, the rules and the starts.
      const saved = async (text) =>
        JSON.parse(
          (await server.send('/api/export-game', { body: JSON.stringify({ track: text, cars }) }))
            .bytes,
        );
      const held = textOf(opened.track);
      const [ofHeld, ofFile] = [await saved(held), await saved(bundled(name))];
      // It also holds how its file was read: a circuit in metres has a scale, and an outline none.
      const scale = name === 'grand-prix.csv' ? { flags: { 'cell-size': '2' } } : {};
      assert.deepEqual({ ...ofHeld, track: { ...ofHeld.track, ...scale } }, ofFile, name);
      assert.equal(ofHeld.track.flags, undefined, name);
      for (const [track, game] of [
        [bundled(name), ofHeld],
        [held, ofFile],
      ]) {
        const read = await server.ask('open-game', { track, game: JSON.stringify(game) });
        assert.deepEqual(read.cars, cars, name);
      }
    }
  }));

test('a file that is being read gives way to Cancel and to New', served, () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    // The server cannot interrupt a reading, so its answer comes all the same.
    const held = [];
    await page.route('**/api/open?*', (route) => held.push(route));
    for (const [choice, name] of [
      ['Cancel', 'Classic'],
      ['New', ''],
    ]) {
      await drop(visit, 'oval.track', bundled('oval.track'));
      await visit.sees('#progress', 'Reading the track');
      await visit.press(choice);
      const answered = page.waitForEvent('requestfinished', (sent) => /open\?/.test(sent.url()));
      await held.pop().continue();
      await answered;
      await page.locator('#progress').waitFor({ state: 'hidden' });
      assert.equal((await visit.state()).sheet.track.name, name);
    }
    // On a first visit, what is left is a blank sheet.
    await page.evaluate(() => [localStorage, sessionStorage].forEach((kept) => kept.clear()));
    await page.reload();
    await visit.press('Cancel');
    await held.pop().continue();
    await visit.sees('#verdict', 'Draw the walls');
  }),
);

test('a picture that lacks only a finish keeps its walls', served, () =>
  withPage(desktop, async (visit) => {
    const rings = await visit.page.evaluate(() => {
      const canvas = Object.assign(document.createElement('canvas'), { width: 500, height: 400 });
      const pen = Object.assign(canvas.getContext('2d'), { fillStyle: 'white', lineWidth: 2 });
      pen.fillRect(0, 0, 500, 400);
      for (const radius of [120, 170]) {
        pen.beginPath();
        pen.arc(250, 200, radius, 0, 2 * Math.PI);
        pen.stroke();
      }
      return canvas.toDataURL().split(',')[1];
    });
    await drop(visit, 'rings.png', Buffer.from(rings, 'base64'));
    await shows(visit, 'Rings');
    const { walls } = (await visit.state()).sheet.track;
    assert.equal(walls.length, 2);
    await visit.sees('#verdict', 'Now the finish');
    await visit.press('Finish');
    const [a, b] = walls.map((wall) => wall.reduce((top, at) => (at[1] < top[1] ? at : top)));
    await visit.stroke([[a[0], (a[1] + b[1]) / 2]]);
    await visit.sees('#verdict', /moves at best/);
  }),
);

test('our own PNG keeps its direction', () =>
  withPage(desktop, async (visit) => {
    const heading = async () => (await visit.state()).sheet.track.finish.heading.map(Math.round);
    for (let way = 0; way < 2; way++) {
      await visit.press('Reverse direction');
      await visit.sees('#verdict', /moves at best/);
      const before = await heading();
      const { bytes } = await saved(visit, 'png');
      await visit.press('New');
      await drop(visit, 'classic.png', bytes);
      await shows(visit, 'Classic');
      await visit.sees('#verdict', /moves at best/);
      assert.equal(String(await heading()), String(before));
    }
  }));

test('a double click on a gallery card does not draw on the track', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await visit.press('Open');
    const card = await page.getByRole('button', { name: 'Oval' }).boundingBox();
    await page.clock.setFixedTime(0);
    await page.mouse.click(card.x + 40, card.y + 40);
    await shows(visit, 'Oval');
    const { sheet } = await visit.state();
    // On the road, so that the second click would leave a wall.
    const [road] = await visit.pixelsOf([[20, 15]]);
    await page.mouse.move(card.x + 40, card.y + 40);
    await page.evaluate(
      (by) => globalThis.racetrack.camera.pan(by),
      [card.x + 40 - road.x, card.y + 40 - road.y],
    );
    const clickAgain = () => page.mouse.down({ clickCount: 2 }).then(() => page.mouse.up());
    await clickAgain();
    assert.deepEqual((await visit.state()).sheet, sheet);
    await page.clock.setFixedTime(5000);
    await clickAgain();
    assert.notDeepEqual((await visit.state()).sheet, sheet);
  }));

test('a photo is fitted under the paper by numbers, by dragging and by turning', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await drop(visit, 'photo.jpg', readFileSync(sourceFile('docs/photo.jpg')));
    await shows(visit, 'Photo');
    if (singleFile) {
      await visit.sees('#verdict', 'Trace the walls');
      for (const label of ['Squares across', 'Left edge', 'Top edge'])
        assert.match(await page.getByLabel(label).inputValue(), /^\d+$/);
    }
    const { photo, sheet } = await visit.state();
    if (!(await page.getByLabel('Squares across').isVisible()))
      await page.getByText('Fit the photo').click();
    const fields = { 'Left edge': '0', 'Top edge': '0', 'Squares across': '30' };
    for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
    await visit.press('Drag the photo');
    await visit.stroke(line('10,10 11,11 13,12'));
    await page.reload();
    await shows(visit, 'Photo');
    const after = await visit.state();
    const down = (30 * (photo.to[1] - photo.from[1])) / (photo.to[0] - photo.from[0]);
    [3, 2, 33, 2 + down].forEach((wanted, i) => {
      assert.ok(Math.abs([...after.photo.from, ...after.photo.to][i] - wanted) < 0.1, String(i));
    });
    assert.deepEqual(after.sheet, sheet);
    await visit.press('Undo');
    assert.deepEqual((await visit.state()).photo, photo);

    // Turned by an eighth, it no longer covers its corner.
    const corner = () => visit.colourAt(photo.from.map((edge) => Math.ceil(edge) + 1.5));
    const [covered] = await corner();
    if (!(await page.getByLabel('Turn, in').isVisible()))
      await page.getByText('Fit the photo').click();
    await page.getByLabel('Turn, in').fill('45');
    await page.keyboard.press('Enter');
    await until(async () => (await corner())[0] > covered + 10);
  }));

test('sheets that come as a page are printed', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await page.addInitScript(() => {
      window.print = () => (window.top.printed = document.querySelectorAll('svg').length);
    });
    if (!singleFile) {
      const json = { ...(await visit.server.ask('about')), prints: true };
      await page.route('**/api/about', (route) => route.fulfill({ json }));
      await page.route('**/api/export?*', (route) =>
        route.fulfill({ contentType: 'text/html', body: '<!doctype html><svg></svg>' }),
      );
    }
    await page.reload();
    await visit.sees('#verdict', /moves at best/);
    await visit.press('Save');
    await page.getByRole('button', { name: /^Print/ }).click();
    await page.waitForFunction(() => window.printed > 0);
    assert.equal(await page.evaluate(() => document.activeElement.id), 'save');
  }));
