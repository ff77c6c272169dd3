// What the browser does with pictures, in place of the libraries that the single file lacks.

/** A photo is only traced over here, and a phone refuses much larger canvases. */
const mostPixelsAcross = 4000;

/** @type {(picture: ImageBitmap | HTMLImageElement, scale: number) => OffscreenCanvasRenderingContext2D} */
function paintOnWhite(picture, scale) {
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const context = new OffscreenCanvas(width, height).getContext('2d');
  if (!context) throw new Error('The picture needs more memory than the browser has.');
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.drawImage(picture, 0, 0, width, height);
  return context;
}

/**
 * Null if the browser cannot decode it either.
 * @param {Blob} file
 */
export async function asNetpbm(file) {
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return null;
  const scale = Math.min(1, mostPixelsAcross / Math.max(picture.width, picture.height));
  const context = paintOnWhite(picture, scale);
  const { width, height } = context.canvas;
  const rgb = context.getImageData(0, 0, width, height).data.filter((_, i) => i % 4 < 3);
  return new Blob([`P6 ${width} ${height} 255\n`, rgb]);
}

/** @param {string} svg */
export async function svgAsPng(svg) {
  const picture = new Image();
  picture.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await picture.decode();
  return paintOnWhite(picture, 1).canvas.convertToBlob();
}
