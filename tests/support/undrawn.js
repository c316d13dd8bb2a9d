// Compiling the water's shaders takes the software rasteriser ten times as long as the rest of most tests.

/** For `addInitScript`. The engine then draws only for a screenshot or a pick, until `window.draws` is set. */
export function skipFrames() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    const { viewer_draw: draw, viewer_showSelection: show } = instance.exports ?? {};
    if (!draw) return instance;
    let isScreenshot = false;
    const exports = {
      ...instance.exports,
      viewer_draw: (...args) => (window.draws || isScreenshot ? draw(...args) : 0),
      viewer_showSelection(viewer, isShown) {
        isScreenshot = !isShown;
        show(viewer, isShown);
      },
    };
    return Object.create(instance, { exports: { value: exports } });
  };
}

/** From now on the page draws every frame. */
export const drawFrames = (page) =>
  page.evaluate(() => {
    window.draws = true;
  });
