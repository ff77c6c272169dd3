// Usage: node assemble.mjs ENGINE_FOLDER OUTPUT
// Puts the page, its styles and the compiled engine into one HTML file.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { argv } from 'node:process';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';

const mostBytes = 6e6;
const [engineFolder, output] = argv.slice(2);
const here = fileURLToPath(new URL('.', import.meta.url));
const page = join(engineFolder, 'page');

/** @type {(...path: string[]) => string} */
const read = (...path) => readFileSync(join(...path), 'utf8');

/** @type {(attributes: string, text: string) => string} */
function script(attributes, text) {
  if (/<\/script|<!--/i.test(text)) throw new Error(`<script ${attributes}> would end early`);
  return `<script ${attributes}>${text}</script>`;
}

rmSync(page, { recursive: true, force: true });
cpSync(join(here, '../page'), page, { recursive: true });
for (const name of ['transport.js', 'pictures.js']) cpSync(join(here, name), join(page, name));
const main = execFileSync('esbuild', ['main.js', '--bundle', '--format=esm', '--minify'], {
  cwd: page,
  encoding: 'utf8',
});
const wasm = gzipSync(readFileSync(join(engineFolder, 'engine.wasm')), { level: 9 });
const digest = createHash('sha256').update(main).digest('base64');
// The browser itself then keeps the file off the network.
const policy = `default-src 'none'; script-src 'sha256-${digest}' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;
const scripts = [
  script('type="module"', main),
  script(
    'type="text/plain" id="worker"',
    read(engineFolder, 'engine.js') + read(here, 'worker.js'),
  ),
  script('type="text/plain" id="wasm"', wasm.toString('base64')),
];

const html = read(page, 'index.html')
  .replace('<title>', `<meta http-equiv="Content-Security-Policy" content="${policy}">\n  <title>`)
  .replaceAll('"icon.svg"', `"data:image/svg+xml,${encodeURIComponent(read(page, 'icon.svg'))}"`)
  .replace(
    /<link rel="stylesheet" href="(.*?)">/g,
    (_, name) => `<style>${read(page, name)}</style>`,
  )
  .replace(/<script type="module".*/, '')
  .replace('</body>', () => `${scripts.join('\n')}\n</body>`);
if (/<link rel="stylesheet"|src="main.js"/.test(html))
  throw new Error('index.html names a file in a way that this script cannot inline');
if (html.length > mostBytes) throw new Error(`the page has ${html.length} bytes, past its limit`);
writeFileSync(`${output}.new`, html);
renameSync(`${output}.new`, output);
