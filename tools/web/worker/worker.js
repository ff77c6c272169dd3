// Runs in a worker, after Emscripten's script. main.cpp describes the requests.

/** @typedef {{HEAPU8: Uint8Array, _room_for: (bytes: number) => number, _answer: () => void}} Engine */

/** @type {(module: WebAssembly.Module) => Promise<Engine>} */
const startFrom = (module) =>
  Reflect.get(
    globalThis,
    'startEngine',
  )({
    /** @type {(imports: WebAssembly.Imports, use: (instance: object) => void) => void} */
    instantiateWasm: (imports, use) => use(new WebAssembly.Instance(module, imports)),
    print: (/** @type {string} */ line) => postMessage(JSON.parse(line)),
  });

/** @type {Engine | undefined} */
let engine;

onmessage = async ({ data }) => {
  try {
    engine ??= await startFrom(data.engine);
    const room = engine._room_for(data.bytes.byteLength);
    engine.HEAPU8.set(new Uint8Array(data.bytes), room);
    engine._answer();
  } catch (fault) {
    // The engine reports its own lack of memory. This is the browser's, for heap or stack.
    const message = String(fault);
    const isMemory = fault instanceof RangeError || /memory(?! access)|recursion/i.test(message);
    const kind = isMemory
      ? { status: 'limit', limit: 'memory' }
      : { status: 'error', cause: 'own' };
    postMessage({ ...kind, message });
  }
};
