// The picture that an embed shows until it has drawn, and where there is no WebGPU.
import type { Ocean } from './ocean.ts';

/** It travels inside the markup, so it is small. */
const WIDTH = 480;

/** As a data URL. */
export async function makePoster(ocean: Ocean, width = WIDTH): Promise<string> {
  const size = { width, height: Math.round((width * 9) / 16) };
  const picture = await createImageBitmap(await ocean.screenshot(size));
  const canvas = Object.assign(document.createElement('canvas'), size);
  canvas.getContext('2d')?.drawImage(picture, 0, 0);
  picture.close();
  return canvas.toDataURL('image/jpeg', 0.7);
}
