// The bundled tracks, each with a small picture.
import { about, bundledTrack, Channel } from '../api.js';
import { Camera } from '../board/camera.js';
import { paintTrack } from '../board/paint_track.js';
import { Pen } from '../board/pen.js';
import { make, part } from '../dom.js';
import { boundsOf } from '../track.js';
import { capital } from '../words.js';

const [width, height] = [120, 96];
const sharpness = 3;
const channel = new Channel('gallery', 'Drawing the bundled tracks');

/** @type {(canvas: HTMLCanvasElement, name: string) => Promise<void>} */
async function paintThumbnail(canvas, name) {
  /** @type {import('../types.js').Opened | null} */
  const opened = await channel.ask('open', await bundledTrack(name));
  const context = canvas.getContext('2d');
  const bounds = opened?.track && boundsOf(opened.track);
  if (!context || !opened?.track || !bounds) return;
  const camera = new Camera();
  camera.size = [width, height];
  camera.fit(bounds, { left: 8, top: 8, right: 8, bottom: 8 });
  context.scale(sharpness, sharpness);
  paintTrack(new Pen(context, camera), opened.track, opened, { isThumbnail: true });
}

/** @type {(choose: (name: string) => void) => Promise<void>} */
export async function fillGallery(choose) {
  const gallery = part('gallery');
  if (gallery.childElementCount > 0) return;
  const canvases = about.tracks.map((name) => {
    const canvas = make('canvas', { width: width * sharpness, height: height * sharpness });
    const title = capital(name.replace(/\.\w+$/, '').replaceAll('-', ' '));
    gallery.append(make('button', { onclick: () => choose(name) }, canvas, title));
    return canvas;
  });
  // One by one, so that a choice made meanwhile need not queue behind them.
  for (const [i, canvas] of canvases.entries()) await paintThumbnail(canvas, about.tracks[i]);
}
