// Pipelines are compiled in the background, and each only once.
import { watchGpu } from '../support/gpu.js';
import { archipelago, openSea } from '../support/scenes.js';
import { expect, test } from '../support/test.js';

test.use({ draws: true });

const countsOf = (page, ...kinds) => page.evaluate((names) => names.map((name) => watched.made[name] ?? 0), kinds);

const pictureOf = (page) =>
  page.evaluate(async () => [...new Uint8Array(await (await ocean.screenshot()).arrayBuffer())]);

test.beforeEach(({ page }) => page.addInitScript(watchGpu));

/** What the page has asked for of this kind, by label. */
const madeBy = (page, pattern) =>
  page.evaluate((text) => Object.entries(watched.made).filter(([kind]) => new RegExp(text).test(kind)), pattern.source);

const BLOCKING = /^create(Render|Compute)Pipeline( |$)/;

test('the same scene again compiles nothing', async ({ page, openOcean }) => {
  await openOcean(openSea(5));
  await page.evaluate(() => ocean.render());
  const compiled = await madeBy(page, /Pipeline/);
  expect(compiled).toContainEqual(['createRenderPipelineAsync render/water', 1]);

  await page.evaluate((scene) => ocean.setScene(scene).then(() => ocean.render()), openSea(5));
  expect(await madeBy(page, /Pipeline/)).toEqual(compiled);
});

test('no edit in play blocks on a pipeline or blanks a frame', async ({ page, openOcean }) => {
  await openOcean(openSea(5));
  const edits = [
    ['/sky/sunElevation', -20],
    ['/sky/sunElevation', 30],
    ['/objects', [{ id: 'crate' }]],
    ['/camera', { position: [0, -4, 8], target: [0, -3, 0] }],
    ['quality', 'low'],
    ['select', { kind: 'object', id: 'crate' }],
    ['/render/debug', 'normals'],
    ['/water/0/waves/system', 'fft'],
    ['/terrain', archipelago().terrain],
  ];
  const seen = await page.evaluate(async (edits) => {
    ocean.quality = 'medium';
    await ocean.render();
    const canvas = document.querySelector('canvas');
    const copy = new OffscreenCanvas(8, 8).getContext('2d', { willReadFrequently: true });
    const [pictures, drawnMeanwhile] = [[], new Set()];
    let [name, isCompiling] = ['', false];
    ocean.addEventListener('frame', () => {
      pictures.push([name, new Promise((resolve) => canvas.toBlob(resolve))]);
      if (isCompiling && watched.compiling > 0) drawnMeanwhile.add(name);
    });
    watched.canvasTextures = 0;
    ocean.play();
    for (const [place, value] of edits) {
      name = place;
      if (place === 'quality') ocean.quality = value;
      else await (place === 'select' ? ocean.select(value) : ocean.set(place, value));
      isCompiling = true;
      do await new Promise((resolve) => ocean.addEventListener('frame', resolve, { once: true }));
      while (watched.compiling > 0);
      isCompiling = false;
      await ocean.render();
    }
    ocean.pause();
    // A canvas that is asked for its texture and given no frame turns blank.
    const [unused, blank] = [watched.canvasTextures - pictures.length, []];
    for (const [name, blob] of pictures) {
      copy.clearRect(0, 0, 8, 8);
      copy.drawImage(await createImageBitmap(await blob), 0, 0, 8, 8);
      if (!copy.getImageData(0, 0, 8, 8).data.some((level, index) => index % 4 < 3 && level > 0)) blank.push(name);
    }
    return { blank, unused, drawnMeanwhile: [...drawnMeanwhile] };
  }, edits);
  expect(await madeBy(page, BLOCKING)).toEqual([]);
  expect(seen).toMatchObject({ blank: [], unused: 0 });
  const withLastGoodVariant = ['/sky/sunElevation', '/objects', '/camera', 'quality', 'select', '/render/debug'];
  expect(seen.drawnMeanwhile).toEqual(expect.arrayContaining(withLastGoodVariant));
});

test('where compiling ahead fails, the frame builds its own pipelines and looks the same', async ({
  page,
  openOcean,
}) => {
  await openOcean(openSea(5));
  const usual = await pictureOf(page);
  await page.addInitScript(() => {
    const refuse = () => Promise.reject(new Error('Not now.'));
    Object.assign(GPUDevice.prototype, { createComputePipelineAsync: refuse, createRenderPipelineAsync: refuse });
  });
  await openOcean(openSea(5));
  expect(await pictureOf(page)).toEqual(usual);
  expect(await countsOf(page, 'createRenderPipeline render/water')).toEqual([1]);
});

test('a bake whose pipeline the driver refuses fails the next frame', async ({ page, openOcean, problems }) => {
  await page.addInitScript(() => {
    const { createComputePipeline: build, createComputePipelineAsync: order } = GPUDevice.prototype;
    const spoilt = ({ compute, ...rest }) => ({
      ...rest,
      compute: { ...compute, entryPoint: compute.entryPoint.replace('bake_patterns', 'refused_here') },
    });
    GPUDevice.prototype.createComputePipeline = function (descriptor) {
      return build.call(this, spoilt(descriptor));
    };
    GPUDevice.prototype.createComputePipelineAsync = function (descriptor) {
      return order.call(this, spoilt(descriptor));
    };
  });
  await openOcean({ water: [] }, { body: '<canvas width="16" height="9" hidden></canvas>' });
  const failure = await page.evaluate(() => ocean.render().catch(({ code, message }) => `${code} ${message}`));
  expect(failure).toMatch(/^gpu-error .*refused_here/s);
  expect(problems.splice(0)[0]).toContain('refused_here');
});
