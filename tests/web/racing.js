// What the tests of racing and reviewing share.

export async function openTrack(visit, track) {
  await visit.open('mine.track', track);
  await visit.page.locator('#open-dialog').waitFor({ state: 'hidden' });
}

/** The lessons would ask for some moves twice. */
export async function beginRace(visit, track, players, { hasLessons = false } = {}) {
  if (!hasLessons) await visit.page.evaluate(() => (globalThis.racetrack.state.knowsRule = true));
  await openTrack(visit, track);
  await visit.press('Race here');
  await visit.press('Remove car 2');
  for (const [i, player] of players.entries()) {
    if (i > 0) await visit.press('Add a car');
    await visit.page.getByLabel(`Player of car ${i + 1}`).selectOption(player);
  }
}

export async function setHouseRules({ page }, penalty) {
  await page.locator('#house-rules [name=crash]').selectOption('stop');
  await page.locator('#house-rules [name=penalty]').fill(String(penalty));
}

/** Presses a key of the keyboard as soon as a person may move. */
export async function drive(visit, key) {
  await mayMove(visit);
  await visit.page.keyboard.press(key);
}

export const cars = async (visit) => (await visit.state()).game.cars;

/** Two people, Ann and Bo, in that order. */
export async function beginPair(visit, track) {
  await beginRace(visit, track, ['human', 'human']);
  await visit.page.getByLabel('Name of car 1').fill('Ann');
  await visit.page.getByLabel('Name of car 2').fill('Bo');
  let seed = 0;
  while ((await visit.server.ask('lot', { seed })).first !== 0) seed++;
  await visit.page.evaluate((drawn) => (crypto.getRandomValues = () => [drawn]), seed);
  await visit.press('Draw lots and start');
}

export async function pickStarts(visit) {
  for (const name of ['Ann', 'Bo']) {
    await visit.sees('#turn', `${name} picks a start`);
    await visit.page.keyboard.press('1');
  }
}

/** Waits until a person may move. */
export const mayMove = ({ page }) =>
  page.locator('#keypad [aria-disabled=false]').first().waitFor();
