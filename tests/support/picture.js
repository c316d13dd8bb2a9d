/** The size of `ocean.screenshot()`, a hash of it, and its number of colours. */
export function picture(page) {
  return page.evaluate(async () => {
    const blob = await ocean.screenshot();
    const bitmap = await createImageBitmap(blob);
    const { width, height } = bitmap;
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    context.drawImage(bitmap, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    const pixels = new Uint32Array(data.buffer);
    return {
      type: blob.type,
      width,
      height,
      hash: pixels.reduce((hash, pixel) => Math.imul(hash ^ pixel, 16777619), 0),
      colours: new Set(pixels).size,
    };
  });
}
