// What only the single file does. tools/web/test-page runs this.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { arc, chromium, desktop, firefox, phone, withPage } from './browser.js';
import { drop, lane, saved } from './files.js';
import { beginRace, drive } from './racing.js';
import { bundled, endlessTrack, sourceFile, until } from './server.js';

const photo = readFileSync(sourceFile('docs/photo.jpg'));

/** Without the search's time and memory, and the road's rings, which may begin at any corner. */
const findingsOf = (answer) =>
  JSON.parse(JSON.stringify(answer), (key, value) => (/^(stats|road)$/.test(key) ? null : value));

test('the worker answers as the server does', () =>
  withPage(desktop, async ({ page, server }) => {
    async function same(command, request) {
      const [ours, theirs] = await Promise.all([
        page.evaluate((asked) => globalThis.askEngine(asked), { command, ...request }),
        server.ask(command, request),
      ]);
      assert.deepEqual(findingsOf(ours), findingsOf(theirs), command);
      return ours;
    }
    const rules = [{}, { laps: 2 }, { crash: 'stop' }, { steering: '5' }, { 'max-speed': 3 }];
    for (const [seed, rule] of rules.entries()) {
      const track = JSON.stringify((await same('generate', { seed })).track);
      const { path } = await same('solve', { track, ...rule });
      await same('review', { track, ...rule, cars: [path.map(({ x, y }) => [x, y])] });
      await same('duel', { track, ...rule });
    }
    for (const name of (await server.ask('about')).tracks) {
      await same('check', { track: bundled(name) });
      await same('analyze', { track: bundled(name) });
    }
    await same('policy', { track: bundled('oval.track'), slip: 0.1, crash: 'restart' });
  }));

test('a browser that is short of memory gives a message, and goes on', () =>
  withPage(
    { ...desktop, launch: () => chromium('--js-flags=--wasm-max-mem-pages=1024') },
    async (visit) => {
      // Together these take more than there is, unless each gives its memory back.
      const request = { command: 'duel', track: bundled('classic.json') };
      for (let cap = 5; cap < 15; cap++) {
        const asked = { ...request, 'max-speed': cap };
        const answer = await visit.page.evaluate((all) => globalThis.askEngine(all), asked);
        assert.equal(answer.limit ?? null, null);
      }
      await visit.open('endless.json', endlessTrack);
      await visit.sees('#verdict', /more memory/);
      await visit.press('Undo');
      await visit.sees('#verdict', '61 moves');
    },
  ));

test('a photo is there to trace, and a picture is made and printed', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    const { bytes } = await saved(visit, 'png');
    assert.equal(bytes.toString('latin1', 1, 4), 'PNG');
    assert.ok(bytes.length > 20_000);

    await visit.press('Save');
    await page.click('[data-save=pdf]');
    const sheet = page.frameLocator('.printer');
    await sheet.getByText('Printed at 100%, a square is 5 mm').waitFor({ state: 'attached' });

    await visit.press('New');
    await drop(visit, 'classic.png', bytes);
    await visit.sees('#verdict', '61 moves');

    await drop(visit, 'photo.jpg', photo);
    assert.doesNotMatch(await visit.sees('#reading', /trace over/i), /error/i);
    assert.match((await visit.state()).photo.url, /^data:image\/jpeg/);
  }));

test('a painted map is read through a legend that is folded away', () =>
  withPage(phone, async (visit) => {
    const { page } = visit;
    const map = await page.evaluate(() => {
      const canvas = Object.assign(document.createElement('canvas'), { width: 70, height: 30 });
      for (const [fillStyle, ...box] of [
        ['#000', 0, 0, 70, 30],
        ['#fff', 0, 10, 70, 10],
        ['#0f0', 0, 10, 10, 10],
        ['#f00', 60, 10, 10, 10],
      ])
        Object.assign(canvas.getContext('2d'), { fillStyle }).fillRect(...box);
      return canvas.toDataURL().split(',')[1];
    });
    await drop(visit, 'map.png', Buffer.from(map, 'base64'));
    await visit.sees('#verdict', 'Trace the walls');
    assert.ok(await page.locator('.rereading').isHidden());
    await page.getByText('Read it as a painted map').click();
    await page.getByLabel('Legend').fill('wall=#000000,road=#ffffff,start=#00ff00,finish=#ff0000');
    await page.getByLabel('Square size, in pixels').fill('10');
    await visit.press('Read it again');
    await visit.sees('#verdict', '3 moves at best');
  }));

test('idle workers end, and the page goes on', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await page.clock.install();
    await page.reload();
    await visit.sees('#verdict', '61 moves');
    assert.ok(page.workers().length > 0);
    await page.clock.fastForward('10:00');
    await until(() => page.workers().length === 0);
    await drop(visit, 'lane.track', lane);
    await visit.sees('#verdict', '5 moves');
  }));

test('Firefox draws, checks, cancels, races, reviews, sends and traces', () =>
  withPage({ ...desktop, launch: firefox }, async (visit) => {
    const { page } = visit;
    await visit.press('Draw your own');
    await visit.stroke(arc([22, 16], [16, 11]));
    await visit.stroke(arc([22, 16], [11, 6]));
    await visit.press('Finish');
    await visit.stroke([[22, 7.5]]);
    await visit.sees('#verdict', /moves at best/);

    await drop(visit, 'endless.json', endlessTrack);
    await visit.sees('#progress', /states/);
    await visit.press('Cancel');
    await visit.sees('#verdict', 'cancelled');

    await drop(visit, 'photo.jpg', photo);
    await visit.sees('#reading', /trace over/i);

    await beginRace(visit, lane, ['human']);
    await visit.press('Start');
    await visit.sees('#turn', /start/);
    await page.keyboard.press('1');
    for (const key of '6666') await drive(visit, key);
    await visit.press('Send as a link');
    const link = await page.getByLabel('The link', { exact: true }).inputValue();
    await page.goto('about:blank');
    await page.goto(link);
    await drive(visit, '6');
    await visit.press('Review');
    await visit.sees('#outcome', /5 moves/);
  }));
