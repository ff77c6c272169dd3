import assert from 'node:assert/strict';
import { test } from 'node:test';
import { arc, desktop, phone, withPage } from './browser.js';
import { line, shows } from './files.js';
import { bundled, endlessTrack, until } from './server.js';

const walls = async (visit) => (await visit.state()).sheet.track.walls;
const isRed = ([red, green]) => red - green > 8;

test('draw a track with a gap, see the finding, reload, mend it and see the lap', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    const centre = [22, 16];
    await visit.press('New');
    await visit.sees('#verdict', 'Draw the walls');
    await visit.stroke(arc(centre, [16, 11], 10, 350));
    await visit.stroke(arc(centre, [11, 6]));
    await visit.sees('#verdict', 'Now the finish');
    await visit.press('Finish');
    await visit.stroke([[22, 7.5]]);
    await visit.sees('#verdict', '1 fault to mend');
    await visit.sees('#findings [data-code=wall-gap]', /gap in the wall from 37\.\d+,1[47]/);
    assert.ok(isRed(await visit.colourAt([37.6, 16.4])), 'the gap is ringed');

    const drawn = await walls(visit);
    await page.reload();
    await visit.sees('#verdict', '1 fault to mend');
    assert.deepEqual(await walls(visit), drawn);

    await visit.press('Wall');
    await visit.stroke(arc(centre, [16.1, 11], -10, 10));
    const moves = Number((await visit.sees('#verdict', /moves at best/)).match(/\d+/));
    const track = JSON.stringify((await visit.state()).sheet.track);
    const { summary } = await visit.server.ask('check', { track });
    assert.equal(moves, summary.moves);
    const { x, y } = summary.path[8];
    const painted = await visit.colourAt([x, y]);
    await page.getByLabel('Optimal lap', { exact: true }).uncheck();
    assert.ok(
      painted[1] < 130 && (await visit.colourAt([x, y]))[1] > 180,
      'the lap is on the paper',
    );

    await page.fill('#name', 'Egg');
    await visit.press('Undo');
    await visit.sees('#verdict', '1 fault to mend');
    assert.equal(await page.inputValue('#name'), 'Egg');
    await page.keyboard.press('Control+y');
    await visit.sees('#verdict', /moves at best/);

    await visit.press('Eraser');
    await visit.stroke([
      [7.5, 16],
      [5.5, 16],
    ]);
    await visit.sees('#findings [data-code=wall-gap]', /gap in the wall from [56]\./);
    await visit.press('Undo');
    await visit.sees('#verdict', /moves at best/);

    await visit.press('Checkpoint');
    await visit.stroke([
      [22, 23],
      [22.3, 26],
    ]);
    const headings = async () => {
      const { finish, checkpoints } = (await visit.state()).sheet.track;
      return [finish, ...checkpoints].map(({ heading }) => Math.round(heading[0]));
    };
    assert.deepEqual(await headings(), [1, -1]);
    await visit.press('Reverse direction');
    await visit.sees('#verdict', /moves at best/);
    assert.deepEqual(await headings(), [-1, 1]);

    const view = async () =>
      visit.pixelsOf([
        [0, 0],
        [10, 0],
      ]);
    const [origin, beside] = await view();
    await visit.press('Move');
    await visit.stroke([
      [10, 10],
      [12, 10],
      [15, 10],
    ]);
    assert.ok((await view())[0].x > origin.x + 50, 'a drag pans');
    await visit.press('Zoom in');
    const [left, right] = await view();
    assert.ok(right.x - left.x > 1.2 * (beside.x - origin.x), 'the button zooms');
  }));

test('draw by keyboard alone', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    const keys = async (text) => {
      const names = { l: 'ArrowLeft', r: 'ArrowRight', u: 'ArrowUp', d: 'ArrowDown', _: 'Space' };
      for (const key of text) {
        const name = names[key.toLowerCase()] ?? key;
        await page.keyboard.press(/[LRUD]/.test(key) ? `Shift+${name}` : name);
      }
    };
    await page.getByRole('button', { name: 'New', exact: true }).press('Enter');
    await keys('llu_RRRDLLLU_LU_RRRRRDDDLLLLLUUU_');
    await keys('RRdddd' + 'f__');
    await visit.sees('#verdict', /moves at best/);
    assert.deepEqual(
      (await walls(visit)).map((wall) => wall.length),
      [5, 5],
    );
  }));

test('draw and zoom with fingers, at phone width', () =>
  withPage(phone, async (visit) => {
    const { page } = visit;
    await visit.press('New');
    await visit.touch(arc([12, 15], [11, 13], 0, 358));
    await visit.touch(arc([12, 15], [6, 8], 0, 357));
    await visit.press('Finish');
    await visit.touch([
      [12, 3],
      [12, 4.5],
      [12, 6],
    ]);
    await visit.sees('#verdict', /moves at best/);

    const before = await visit.state();
    const small = await visit.square();
    await visit.touch(
      [
        [10, 15],
        [8, 15],
        [6, 15],
      ],
      [
        [14, 15],
        [16, 15],
        [18, 15],
      ],
    );
    assert.ok((await visit.square()) > 2 * small, 'a pinch zooms');
    assert.deepEqual(await visit.state(), before, 'and draws nothing');
    for (const view of ['Draw', 'Race', 'Review']) {
      await visit.press(view);
      const overflows = await page.evaluate(() =>
        [...document.querySelectorAll('html, aside, #tools')].map(
          (box) => box.scrollWidth - box.clientWidth,
        ),
      );
      assert.deepEqual(overflows, [0, 0, 0], view);
    }
  }));

test('edit a grid and its rules', () =>
  withPage(desktop, async (visit) => {
    await visit.open('oval.track', bundled('oval.track'));
    await visit.sees('#verdict', '22 moves');
    await visit.stroke([
      [20, 13],
      [20, 17],
    ]);
    await visit.sees('#findings [data-code=finish-unreachable]', /blocked/);
    await visit.press('Eraser');
    await visit.stroke([
      [20, 13],
      [20, 17],
    ]);
    await visit.sees('#verdict', '22 moves');
    await visit.press('Finish');
    await visit.stroke([[18, 15]]);
    await visit.sees('#verdict', /moves at best/);
    assert.match((await visit.state()).sheet.track.rows[15], /^#+\.+<\.+#+$/);
    await visit.page.getByText('Rules', { exact: true }).click();
    await visit.page.getByLabel('Laps').fill('2');
    await visit.page.getByLabel('Laps').blur();
    await visit.sees('#verdict', /4\d moves at best/);
  }));

test('a finding speaks of the drawing, and of no characters', () =>
  withPage(desktop, async (visit) => {
    await visit.open('lane.track', 'S...F');
    await visit.sees('#verdict', '3 moves');
    await visit.press('Eraser');
    await visit.stroke([[4, 0]]);
    const message = await visit.sees('#findings', /finish/);
    assert.doesNotMatch(message, /[<>^#]|\b[SF]\b|--/);
  }));

test('a long check shows its progress, can be cancelled, and gives way to a newer one', () =>
  withPage(
    desktop,
    async (visit) => {
      await visit.open('endless.json', endlessTrack);
      await visit.sees('#progress', /Checking the track: .* states/);
      await visit.press('Cancel');
      await visit.sees('#verdict', 'The search was cancelled');
      await visit.press('Check again');
      assert.ok(await visit.page.locator('aside :focus').isVisible());
      await visit.sees('#progress', /states/);
      await visit.press('Undo');
      await visit.sees('#verdict', '61 moves');
      await visit.page.locator('#progress').waitFor({ state: 'hidden' });
    },
    ['--time-limit', '600', '--memory-limit', '8G', '--threads', '1'],
  ));

test('starts outlast a finish that is turned, moved or rubbed out', () =>
  withPage(desktop, async (visit) => {
    const starts = line('20,7 19,8');
    const finish = { from: [22, 4.9], to: [22, 10.1], heading: [1, 0] };
    const walls = [arc([22, 16], [16, 11]), arc([22, 16], [11, 6])];
    await visit.open('ring.json', JSON.stringify({ walls, finish, starts }));
    await shows(visit, 'Ring');
    await visit.press('Reverse direction');
    await visit.press('Finish');
    await visit.stroke([[25, 7.5]]);
    const moved = (await visit.state()).sheet.track.finish;
    assert.notDeepEqual(moved.from, finish.from);
    await visit.press('Eraser');
    await visit.stroke([[0, 1].map((axis) => (moved.from[axis] + moved.to[axis]) / 2)]);
    const { track } = (await visit.state()).sheet;
    assert.deepEqual([track.finish, track.starts], [null, starts]);
  }));

test('the first stroke after typing in a rule counts, and each rule is explained', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await page.getByText('Rules', { exact: true }).click();
    for (const { meaning } of (await visit.server.ask('about')).rules)
      assert.ok(await page.locator('#rules').getByText(meaning).isVisible(), meaning);
    const before = await walls(visit);
    await visit.press('Wall');
    await page.getByLabel('Laps').fill('2');
    await visit.stroke(line('20,20 24,20'));
    assert.notDeepEqual(await walls(visit), before);
    assert.equal((await visit.state()).sheet.track.rules.laps, '2');
  }));

test('a sprint is drawn in any direction, and in any order', () =>
  withPage(desktop, async (visit) => {
    const strip = '5,5.5 40,5.5 40,10.5 5,10.5 5,5.5';
    const hook = '5,5.5 40,5.5 40,17.5 5,17.5 5,12.5 34,12.5 34,10.5 5,10.5 5,5.5';
    for (const [wall, ...taps] of [
      [strip, 'Finish 36,8', 'Start 8,8'],
      [strip, 'Finish 9,8', 'Start 37,8'],
      [strip, 'Finish 12,8', 'Start 8,8'],
      [strip, 'Start 37,8', 'Finish 30,8'],
      [hook, 'Finish 9,15', 'Start 8,8'],
    ]) {
      await visit.press('New');
      await visit.stroke(line(wall));
      for (const [i, [tool, at]] of taps.map((tap) => tap.split(' ')).entries()) {
        await visit.press(tool);
        await visit.stroke(line(at));
        await visit.sees('#verdict', i === 0 ? /Now the start|For a sprint/ : /moves at best/);
      }
      assert.equal((await visit.state()).sheet.track.starts.length, 1);
    }
    // A finish that is turned by hand stays so.
    await visit.press('Finish');
    await visit.stroke(line('9,15'));
    await visit.sees('#verdict', 'to mend');
  }));

test('a sprint faces the right way when its ends are closed last', () =>
  withPage(desktop, async (visit) => {
    await visit.press('New');
    for (const [tool, points, verdict] of [
      ['Wall', '40,5.5 5,5.5 5,10.5 40,10.5', /./],
      ['Finish', '36,4 36,12', /./],
      ['Start', '8,8', /to mend/],
      ['Wall', '40,5.5 40,8 40,10.5', /moves at best/],
    ]) {
      await visit.press(tool);
      await visit.stroke(line(points));
      await visit.sees('#verdict', verdict);
    }
  }));

test('a verdict that is out of date looks so', () =>
  withPage(
    desktop,
    async (visit) => {
      const { page } = visit;
      const yard = { ...JSON.parse(endlessTrack), laps: 1, rules: { 'max-speed': 1 } };
      await visit.open('yard.json', JSON.stringify(yard));
      await shows(visit, 'Endless');
      await visit.sees('#verdict', 'Proved');
      await page.getByText('Rules', { exact: true }).click();
      await page.getByLabel('Laps').fill('1000');
      await page.getByLabel('Max speed').fill('');
      await page.keyboard.press('Enter');
      await until(() => page.$eval('#figures', (box) => getComputedStyle(box).opacity < 0.5));
      assert.match(await page.textContent('#verdict'), /at best.*before your last change/);
    },
    ['--time-limit', '600', '--memory-limit', '8G', '--threads', '1'],
  ));
