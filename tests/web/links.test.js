import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { pageModule } from './files.js';
import { bundled } from './server.js';

const { fileInLink, fragmentFor, holdsFile } = await pageModule('files/link_codec.js');

const most = 1 << 20;
const textIn = async (link) => (await fileInLink(link, most)).text();
const texts = ['SF', 'name: हिन्दी 🏁\nS..F\n', bundled('oval.track'), bundled('classic.json')];

test('a link gives its file back, also from within a mail', async () => {
  for (const text of texts) {
    const fragment = await fragmentFor('track', new Blob([text]));
    assert.match(fragment, /^#track=[\w-]+$/);
    const link = `file:///racetrack.html${fragment}`;
    assert.ok(holdsFile(link));
    assert.equal(await textIn(link), text);
    assert.equal(await textIn(`<${link.replace(/.{72}/g, '$&\r\n')}>.`), text);
  }
  assert.ok(!holdsFile('file:///racetrack.html#rules'));
});

test('a link may inflate to the bound and no further', async () => {
  const linkOf = (size) => `#game=${deflateSync(Buffer.alloc(size)).toString('base64url')}`;
  assert.equal((await fileInLink(linkOf(most), most)).size, most);
  for (const size of [most + 1, 200 * most])
    await assert.rejects(fileInLink(linkOf(size), most), /more than the page can open/);
});

test('a link that is cut short anywhere is refused', async () => {
  const link = await fragmentFor('game', new Blob([texts[2]]));
  for (let length = 0; length < link.length; length++)
    await assert.rejects(textIn(link.slice(0, length)), /damaged or cut short/, String(length));
});

test('a damaged link is refused, or gives the very same file', async () => {
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const alphabet = [...'ABCXYZabcxyz0189-_+/=%#. \0é🏁'];
  const noise = () => Array.from({ length: below(4) }, () => alphabet[below(alphabet.length)]);
  const links = await Promise.all(texts.map((text) => fragmentFor('track', new Blob([text]))));
  let refused = 0;
  for (let round = 0; round < 2000; round++) {
    const which = below(texts.length);
    const link = [...links[which]];
    for (let edits = 1 + below(3); edits > 0; edits--)
      link.splice(below(link.length + 1), below(4), ...noise());
    const outcome = await textIn(link.join('')).catch((fault) => fault);
    if (outcome === texts[which]) continue;
    assert.match(outcome.message, /damaged or cut short/, link.join(''));
    refused++;
  }
  assert.ok(refused > 1500);
});
