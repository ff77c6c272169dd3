// What the tests of files, links and undo do as a user would.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sourceFile } from './server.js';

/** By its path, an older Node would not take a file of the page for a module. */
function asModule(file) {
  const inline = (path) => asModule(join(dirname(file), path));
  const source = readFileSync(file, 'utf8').replace(/(?<=from ')\.[^']+(?=';)/g, inline);
  return `data:text/javascript;base64,${Buffer.from(source).toString('base64')}`;
}

export const pageModule = (path) => import(asModule(sourceFile(`tools/web/page/${path}`)));

export const lane = 'name: Lane\nS.............F\nS.............F\n';

/** Drops a file on the page, as from a file manager. */
export async function drop({ page }, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([file, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], file));
      return transfer;
    },
    [name, Buffer.from(content).toString('base64')],
  );
  await page.dispatchEvent('#board', 'drop', { dataTransfer });
}

export const saveGame = async (visit) => String((await saved(visit, 'game')).bytes);

export async function saved(visit, type) {
  await visit.press('Save');
  const [download] = await Promise.all([
    visit.page.waitForEvent('download'),
    visit.page.click(`[data-save=${type}]`),
  ]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Waits for the sheet to hold the track of that name. */
export const shows = ({ page }, name) =>
  page.waitForFunction((own) => globalThis.racetrack?.state.sheet.track.name === own, name);

/** Waits for the game to have these cars. */
export const holds = ({ page }, cars) =>
  page.waitForFunction(
    (own) => JSON.stringify(globalThis.racetrack?.state.game?.cars) === own,
    JSON.stringify(cars),
  );

/** From text such as "0,0 4,0". */
export const line = (text) => text.split(' ').map((point) => point.split(',').map(Number));

export const gameFile = async ({ server }, request) =>
  (await server.send('/api/export-game', { body: JSON.stringify(request) })).bytes;
