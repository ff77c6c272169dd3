// A file in the fragment of a link: "#track=" or "#game=", then its bytes deflated, in base64url.

const start = /#(?:track|game)=/;
// Each piece inflates about a thousandfold at most, before the total is looked at.
const pieceBytes = 1024;

/** @param {string} link */
export const holdsFile = (link) => start.test(link);

/** @type {(kind: 'track' | 'game', file: Blob) => Promise<string>} */
export async function fragmentFor(kind, file) {
  // This format ends in a checksum, so a damaged link is not taken for another track.
  const deflated = file.stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `#${kind}=${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** @param {string} base64url */
function inflating(base64url) {
  const binary = atob(base64url.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
  let sent = 0;
  const pieces = new ReadableStream({
    pull(stream) {
      if (sent >= bytes.length) stream.close();
      else stream.enqueue(bytes.slice(sent, (sent += pieceBytes)));
    },
  });
  return pieces.pipeThrough(new DecompressionStream('deflate')).getReader();
}

/**
 * Throws if the link is damaged, or its file is larger than `mostBytes`.
 * @type {(link: string, mostBytes: number) => Promise<Blob>}
 */
export async function fileInLink(link, mostBytes) {
  // A mail may break a link into lines, or put punctuation after it.
  const base64url = (link.split(start)[1] ?? '').replace(/\s/g, '').match(/^[\w-]*/)?.[0] ?? '';
  const parts = [];
  let size = 0;
  try {
    const reader = inflating(base64url);
    for (let part; size <= mostBytes && (part = (await reader.read()).value); size += part.length)
      parts.push(part);
    await reader.cancel();
  } catch {
    size = 0;
  }
  if (size > mostBytes) throw new Error('it holds more than the page can open');
  if (size === 0) throw new Error('it is damaged or cut short; ask for it again, or for a file');
  return new Blob(parts);
}
