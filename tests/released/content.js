// Turns what the program wrote into a value that can be compared.
import { inflateSync } from 'node:zlib';

/** Later versions of cairo pack a page's size into a stream. */
function pageSize(pdf) {
  const streams = [...pdf.matchAll(/\/ObjStm.*?stream\r?\n(.*?)endstream/gs)];
  const unpacked = streams.map(([, bytes]) => inflateSync(Buffer.from(bytes, 'latin1')));
  const [, width, height] = /MediaBox \[ ?0 0 (\S+) ([\d.]+)/.exec(pdf + unpacked.join(''));
  return [width, height].map(Math.round).sort((a, b) => a - b);
}

function cellsOf(line) {
  return [...`${line},`.matchAll(/("(?:[^"]|"")*"|[^,]*),/g)].map(([, cell]) => {
    if (cell === '') return null;
    return Number.isNaN(Number(cell)) ? cell : Number(cell);
  });
}

/** Columns keep their places, and new ones may follow. */
function table(lines) {
  const [first, ...rows] = lines.map(cellsOf);
  if (first[0] !== 'track') return { headless: lines.map((line) => cellsOf(line).slice(0, 5)) };
  return {
    columns: { ...first },
    rows: rows.map((row) => Object.fromEntries(first.map((name, i) => [name, row[i]]))),
  };
}

function grid(lines) {
  const isHeader = (line) => line.includes(': ');
  return {
    header: Object.fromEntries(lines.filter(isHeader).map((line) => line.split(/: (.*)/, 2))),
    rows: lines.filter((line) => !isHeader(line)),
  };
}

/** Of a picture or a page, only the kind is pinned. @param {Buffer} bytes */
export function contentOf(bytes) {
  const text = String(bytes);
  if (text.startsWith('{')) return JSON.parse(text);
  if (text.startsWith('%PDF')) return { pdf: pageSize(bytes.toString('latin1')) };
  if (text.startsWith('PNG', 1)) return 'PNG';
  if (/^<!doctype html/i.test(text)) return 'HTML';
  if (/^(<\?xml[^>]*>\s*)?<svg/.test(text)) return 'SVG';
  const lines = text.split(/\r?\n/).filter((line) => line !== '');
  if (/^(track,|\S+\.track,)/.test(text)) return table(lines);
  if (/^[#.SF<>^v1-9]+$/.test(lines.at(-1)) && text.includes('#')) return grid(lines);
  return lines.filter((line) => !line.startsWith('#'));
}
