// When and at what size an ocean draws.
import { openSea } from '../support/scenes.js';
import { expect, passFrames, test } from '../support/test.js';

test.use({ draws: true });

/** Counts frames drawn, and the most that were ever waiting on the GPU. */
function countFrames() {
  window.drawn = { frames: 0, waiting: 0, mostWaiting: 0 };
  const { getCurrentTexture, configure } = GPUCanvasContext.prototype;
  GPUCanvasContext.prototype.configure = function (options) {
    window.device = options.device;
    return configure.call(this, options);
  };
  GPUCanvasContext.prototype.getCurrentTexture = function () {
    drawn.frames++;
    drawn.mostWaiting = Math.max(drawn.mostWaiting, ++drawn.waiting);
    // By the next microtask the frame has been submitted.
    queueMicrotask(() => device.queue.onSubmittedWorkDone().then(() => drawn.waiting--));
    return getCurrentTexture.call(this);
  };
}

test('frames are drawn only when needed, and no faster than the GPU finishes them', async ({ page, openOcean }) => {
  await page.addInitScript(countFrames);
  await openOcean(openSea(), { body: '<canvas width="160" height="90"></canvas><div style="height: 300vh"></div>' });
  const frames = () => page.evaluate(() => drawn.frames);
  async function expectRest() {
    await passFrames(page, 5);
    const isIdle = () => drawn.frames > 0 && drawn.waiting === 0 && (scrollY > 0 || !ocean.engine.canRefine());
    await expect.poll(() => page.evaluate(isIdle)).toBe(true);
    await passFrames(page, 5);
    const before = await frames();
    await passFrames(page, 10);
    expect(await frames()).toBe(before);
    return before;
  }

  const atRest = await expectRest();
  await page.evaluate(() => ocean.step(1));
  expect(await expectRest(), 'step draws nothing').toBe(atRest);
  await page.evaluate(() => ocean.set('/sky/clouds', 1));
  expect(await expectRest(), 'an edit draws once, and is then refined').toBe(atRest + 2);

  await page.evaluate(() => ocean.play());
  await expect.poll(frames).toBeGreaterThan(atRest + 10);
  // One more than the loop allows itself, since it may hear of a finished frame just before this test does.
  expect(await page.evaluate(() => drawn.mostWaiting)).toBeLessThanOrEqual(3);

  await page.evaluate(() => scrollTo(0, 400));
  const outOfSight = await expectRest();
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(frames).toBeGreaterThan(outOfSight);
});

test.describe('at a pixel ratio of 2', () => {
  test.use({ deviceScaleFactor: 2 });

  test('the size follows the layout and settles, also at other ratios', async ({ page, context, openOcean }) => {
    await openOcean(openSea(), {
      body: '<details><div><canvas width="80" height="40"></canvas></div></details>',
      quality: 'medium',
    });
    const sizesUnder = (parentCss, css) =>
      page.evaluate(
        async ([parentStyle, rule]) => {
          const canvas = document.querySelector('canvas');
          const sheet = new CSSStyleSheet();
          sheet.replaceSync(`div { ${parentStyle} } canvas { ${rule} }`);
          document.adoptedStyleSheets = [sheet];
          for (let frame = 0; frame < 3; frame++) await ocean.render();
          return [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height];
        },
        [parentCss, css],
      );

    await page.evaluate(() => ocean.render()); // Inside a closed <details>.
    await page.evaluate(() => document.querySelector('details').toggleAttribute('open'));
    expect(await sizesUnder('', '')).toEqual([80, 40, 160, 80]);
    expect(await sizesUnder('width: 100px', 'width: 100%')).toEqual([100, 50, 200, 100]);
    expect(await sizesUnder('display: flex; width: 120px', 'flex: 1')).toEqual([120, 60, 240, 120]);
    expect(await sizesUnder('display: grid; width: 90px', 'width: 100%; height: 100%')).toEqual([90, 45, 180, 90]);
    expect(await sizesUnder('', 'width: 60px; height: 60px; padding: 5px')).toEqual([70, 70, 120, 120]);
    expect(await sizesUnder('', 'width: 0; height: 0')).toEqual([0, 0, 120, 120]);
    expect(await sizesUnder('', 'display: none')).toEqual([0, 0, 120, 120]);

    const devtools = await context.newCDPSession(page);
    for (const ratio of [1, 1.5, 3, 4]) {
      const screen = { width: 320, height: 180, deviceScaleFactor: ratio, mobile: false };
      await devtools.send('Emulation.setDeviceMetricsOverride', screen);
      expect(await sizesUnder('display: flex; width: 40px', 'flex: 1')).toEqual([40, 20, 40 * ratio, 20 * ratio]);
    }
    await page.evaluate(() => Object.assign(ocean, { quality: 'low' }));
    expect(await sizesUnder('display: flex; width: 40px', 'flex: 1'), '`low` has a cap').toEqual([40, 20, 60, 30]);
  });
});
