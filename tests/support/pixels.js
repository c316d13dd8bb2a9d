/** Reads a PNG into `{ width, height, at(x, y) }`, where `at` gives red, green and blue. */
export async function pixelsOf(page, png) {
  const { width, height, data } = await page.evaluate(async (base64) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
    const { width, height } = bitmap;
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    context.drawImage(bitmap, 0, 0);
    return { width, height, data: context.getImageData(0, 0, width, height).data };
  }, png.toString('base64'));
  const at = (x, y) => [0, 1, 2].map((channel) => data[4 * (Math.floor(y) * width + Math.floor(x)) + channel]);
  const all = Array.from({ length: width * height }, (_, index) => at(index % width, index / width));
  return { width, height, at, all };
}
