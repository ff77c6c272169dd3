import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { desktop, withPage } from './browser.js';
import { gameFile, holds, lane, line, shows } from './files.js';

const linkTo = ({ page }, kind, file) =>
  `${page.url()}#${kind}=${deflateSync(file).toString('base64url')}`;

async function takeLink({ page }) {
  const link = await page.getByLabel('The link', { exact: true }).inputValue();
  await page.keyboard.press('Escape');
  return link;
}

async function visitFirst({ page }, link) {
  await page.evaluate(() => [localStorage, sessionStorage].forEach((kept) => kept.clear()));
  await page.goto('about:blank');
  await page.goto(link);
}

test('friends race by sending a link back and forth', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    const cars = [line('0,0 1,0'), line('0,1')];
    const sent = linkTo(visit, 'game', await gameFile(visit, { track: lane, cars }));
    await visitFirst(visit, sent);
    await visit.sees('#turn', 'Player 2 to move');
    assert.ok(!page.url().includes('#'));
    await page.keyboard.press('6');
    await visit.sees('#turn', 'Player 1 to move');
    await visit.press('Send as a link');
    await visit.sees('#link-dialog', 'sends a new link back');
    const answer = await takeLink(visit);
    assert.equal(await page.evaluate(() => document.activeElement.id), 'send-link');
    await page.reload();
    await visit.sees('#turn', 'Player 1 to move');

    await visitFirst(visit, sent);
    await visit.sees('#turn', 'Player 2 to move');
    await page.goto(answer);
    await visit.sees('#turn', 'Player 1 to move');
    await visit.press('Undo');
    await holds(visit, cars);

    const ended = [line('0,0 1,0 3,0 6,0 10,0 15,0')];
    await page.goto(linkTo(visit, 'game', await gameFile(visit, { track: lane, cars: ended })));
    await visit.sees('#outcome', /5 moves/);
  }));

test('a link to a drawing is shown if it cannot be copied, and can be pasted', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    await visit.press('New');
    await visit.stroke(line('5,5 20,5 20,15'));
    const { walls } = (await visit.state()).sheet.track;
    await page.fill('#name', 'Sketch');
    await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error())));
    await visit.press('Save');
    await page.click('[data-link=track]');
    await visit.sees('#link-dialog', 'Copy it from the field');
    assert.doesNotMatch(await page.textContent('#link-dialog'), /too long/);
    const link = await takeLink(visit);
    await visit.press('New');
    await visit.press('Open');
    await page.getByLabel('A link that you were sent').fill(link.replace(/.*#/, 'file:///a.html#'));
    await visit.press('Open the link');
    await shows(visit, 'Sketch');
    assert.deepEqual((await visit.state()).sheet.track.walls, walls);

    const wall = Array.from({ length: 2000 }, (_, i) => [
      i / 10,
      Math.round(999 * Math.sin(i * i)) / 100,
    ]);
    await page.goto(linkTo(visit, 'track', JSON.stringify({ name: 'Long', walls: [wall] })));
    await shows(visit, 'Long');
    await visit.press('Save');
    await page.click('[data-link=track]');
    await visit.sees('#link-dialog', 'too long for most messengers');
  }));

test('a link outlasts a reload while it is being read', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    const release = await visit.holdBack(/api\/open\?|"open"/);
    await page.goto(linkTo(visit, 'track', lane));
    await visit.sees('#progress', 'Reading the track');
    await page.reload();
    await release();
    await shows(visit, 'Lane');
  }));

test('a link that cannot be opened says why, and changes nothing', () =>
  withPage(desktop, async (visit) => {
    const { page } = visit;
    for (const [link, why] of [
      [linkTo(visit, 'track', lane).slice(0, -5), /damaged or cut short/],
      [linkTo(visit, 'track', Buffer.alloc(40 << 20)), /more than the page can open/],
      [linkTo(visit, 'track', ' '), /empty/],
    ]) {
      await visitFirst(visit, link);
      await shows(visit, 'Classic');
      await visit.sees('#link-dialog[open]', why);
      await page.keyboard.press('Escape');
    }
  }));
