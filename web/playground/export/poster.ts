// The picture that an embed shows until it has drawn, and where there is no WebGPU.
import type { Ocean } from '../../index.ts';
import { make } from '../shell/dom.ts';

/** It travels inside the markup, so it is small. */
const SIZE = { width: 480, height: 270 };

/** As a data URL. */
export async function makePoster(ocean: Ocean): Promise<string> {
  const picture = await createImageBitmap(await ocean.screenshot(SIZE));
  const canvas = make('canvas', SIZE);
  canvas.getContext('2d')?.drawImage(picture, 0, 0);
  picture.close();
  return canvas.toDataURL('image/jpeg', 0.7);
}
