// Reviewing: by player, by key moment, along the better line, and a game from paper.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { desktop, withPage } from './browser.js';
import { drop, gameFile, lane, line } from './files.js';
import { beginPair, cars, drive, openTrack, pickStarts } from './racing.js';
import { bundled, until } from './server.js';

test("a review names the players, shows one's moves, zooms in, and drives the better line", () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await beginPair(visit, `S${'.'.repeat(64)}F\n`.repeat(2));
    await pickStarts(visit);
    for (const key of '566566') await drive(visit, key);
    await visit.sees('#turn', 'Ann to move');
    await visit.press('Review');
    await visit.sees('#moments', /Ann, move 1\?.*Bo, move 2\?/);
    await visit.sees('#chart figcaption', /Ann.*Bo/);

    await page.getByLabel('Whose moves').selectOption('Bo');
    assert.doesNotMatch(await page.textContent('#moments'), /Ann, move/);
    assert.equal(await page.locator('#chart .series').count(), 1);
    for (const move of [1, 2, 3]) {
      await visit.press('One move on');
      await visit.sees('#commentary b', `Bo, move ${move}`);
    }

    const small = await visit.square();
    await page.locator('#moments button').first().click();
    assert.ok((await visit.square()) > 2 * small);
    await visit.press('Step through the better line');
    await visit.sees('#commentary', /Bo, move 2\. On the green line\. To 3,1, at velocity 2,0/);
    await page.keyboard.press('ArrowRight');
    await visit.sees('#commentary', /Bo, move 3\. On the green line/);
    await visit.press('To the end');
    await visit.sees('#commentary', /Bo, move 11\..*Finished/);
    await visit.press('Back to the game');
    await visit.sees('#commentary', /Bo, move 2\?.*Better was 3,1/);
    await visit.press('Optimal lap');
    assert.equal(await visit.square(), small);
  }));

test("a person's key moments come before the engine's", () =>
  withPage(desktop, async (visit) => {
    const request = {
      track: lane,
      cars: [line('0,0 0,0'), line('0,1 0,1')],
      players: ['easy', 'human'],
    };
    await drop(visit, 'slow.game', await gameFile(visit, request));
    await visit.sees('#moments', /You, move 1.*The engine, move 1/);
  }));

test('a played game is tapped in over its photo, refereed and reviewed', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await openTrack(visit, lane);
    await visit.sees('#verdict', '5 moves');
    // A page of red paper, as a reading would have left it.
    await page.evaluate(() => {
      const photo = document.createElement('canvas');
      Object.assign(photo.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 300, 150);
      globalThis.racetrack.state.photo = { url: photo.toDataURL(), from: [-1, -1], to: [15, 2] };
    });
    const showsPhoto = async () => (await visit.colourAt([10.3, 1.3]))[1] < 200;
    await visit.press('Race');
    await page.getByLabel('Name of car 1').fill('Ann');
    await page.getByLabel('Name of car 2').fill('Bo');
    await visit.press('Tap in a played game');
    await until(showsPhoto);
    for (const [turn, node] of [
      ['Ann picks', [0, 1]],
      ['Bo picks', [0, 0]],
      ['Ann to move', [1, 1]],
      ['Bo to move', [1, 0]],
      ['Ann to move', [5, 1]],
      [/That breaks the rules.*none of the nine targets/, [5, 1]],
    ]) {
      await visit.sees('#turn', turn);
      await visit.stroke([node]);
    }
    await visit.sees('#turn', /An illegal game.*Ann/);
    assert.deepEqual(
      (await cars(visit)).map((car) => car.length),
      [3, 2],
    );
    await visit.press('Review the game');
    await visit.sees('#results', /Ann.*Illegal on move 2/);
    assert.ok(await showsPhoto());
    await page.getByLabel('The photo underneath').uncheck();
    assert.ok(!(await showsPhoto()));
  }));

test('a cancelled duel can be tried again', () =>
  withPage(
    desktop,
    async (visit) => {
      await openTrack(visit, `laps: 50\n${bundled('harbour.track')}`);
      await visit.sees('#verdict', /\d{3} moves at best/);
      await visit.press('Review');
      await visit.press('Perfect duel');
      for (let round = 0; round < 2; round++) {
        await visit.sees('#progress', /Working it out: .* states/);
        await visit.press('Cancel');
        await visit.sees('#outcome', 'cancelled');
        await visit.press('Try again');
        await visit.sees('#outcome', 'Working it out');
      }
    },
    ['--time-limit', '600', '--threads', '1'],
  ));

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
