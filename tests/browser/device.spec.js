// Losing the GPU, and giving back what was taken from it.
import { base64, boxStl } from '../support/meshes.js';
import { picture } from '../support/picture.js';
import { openSea } from '../support/scenes.js';
import { expect, openPage, passFrames, sceneOf, test } from '../support/test.js';

const SMALL = '<canvas width="64" height="36"></canvas>';

/** Runs in the page. `loseAfter` destroys the newest device straight after the next call of a WebGPU method. */
function watchDevices() {
  window.devices = [];
  window.readbacks = 0;
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (options) {
    devices.push(await requestDevice.call(this, options));
    return devices.at(-1);
  };
  const { mapAsync } = GPUBuffer.prototype;
  GPUBuffer.prototype.mapAsync = function (...args) {
    readbacks++;
    return mapAsync.apply(this, args);
  };
  window.next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
  window.loseAfter = ({ prototype }, name) => {
    const original = prototype[name];
    prototype[name] = function (...args) {
      prototype[name] = original;
      const result = original.apply(this, args);
      devices.at(-1).destroy();
      return result;
    };
  };
}

test.beforeEach(({ page }) => page.addInitScript(watchDevices));

test('oceans resume after a loss in mid-readback and in mid-frame', async ({ page, openOcean }) => {
  let fetches = 0;
  await page.route('**/raft.stl', (route) => route.fulfill({ body: boxStl([0, 0, 0], [2, 1, 3 + fetches++]) }));
  const scene = {
    water: [{ waves: { system: 'none' } }],
    objects: [{ id: 'raft', shape: { type: 'mesh', asset: 'raft' }, position: [0, 0.2, 0], motor: {} }],
    assets: { raft: { url: 'raft.stl' } },
  };
  await openOcean(scene, { body: `${SMALL}<canvas hidden></canvas>` });
  const state = () =>
    page.evaluate(async () => ({
      kept: [ocean.time, ocean.getCamera(), ocean.selected, ocean.speed, ocean.paused, ocean.getScene()],
      raft: await ocean.getPose('raft'),
    }));
  await page.evaluate(async () => {
    window.other = await spindrift.createOcean(document.querySelector('[hidden]'), { scene: {}, paused: true });
    window.checkpoint = ocean.checkpoint();
    await ocean.set('/sky/haze', 0.5);
    await ocean.select({ kind: 'object', id: 'raft' });
    await ocean.drive('raft', { throttle: 1 });
    await ocean.step(1);
    ocean.speed = 2;
  });
  await page.locator('canvas').first().press('+');
  const before = await state();
  expect(Math.abs(before.raft.position[2]), 'the motor has moved it').toBeGreaterThan(0.05);

  await test.step('a readback is asked again, and calls made meanwhile wait in their order', async () => {
    const outcome = await page.evaluate(async () => {
      const recovered = Promise.all([next(ocean, 'recover'), next(other, 'recover')]);
      loseAfter(GPUBuffer, 'mapAsync');
      const inFlight = ocean.getPose('raft');
      await devices[0].lost;
      const titles = [];
      other.addEventListener('change', () => titles.push([other.getScene().title, devices.length]));
      await Promise.all([other.set('/title', 'first'), other.set('/title', 'second'), recovered]);
      return { raft: await inFlight, titles };
    });
    expect(outcome.raft).toEqual(before.raft);
    expect(outcome.titles, 'both have the one new device').toEqual(['first', 'second'].map((title) => [title, 2]));
    expect(await state()).toEqual(before);
  });

  await test.step('the helm holds, and only moving bodies are read back', async () => {
    const [resumed, unbroken] = await page.evaluate(() => {
      ocean.step(0.5);
      const resumed = ocean.getPose('raft');
      ocean.restart();
      ocean.drive('raft', { throttle: 1 });
      ocean.step(1.5);
      return Promise.all([resumed, ocean.getPose('raft')]);
    });
    expect(resumed.velocity).toEqual(unbroken.velocity.map((speed) => expect.closeTo(speed, 3)));
    const readbacks = await page.evaluate(() => readbacks);
    await page.evaluate(() => ocean.step(0));
    await passFrames(page, 70);
    expect(await page.evaluate(() => readbacks)).toBe(readbacks);
  });

  await test.step('a playing ocean carries on by itself', async () => {
    const { kept, raft } = await state();
    const found = await page.evaluate(async () => {
      ocean.play();
      const [start, asked] = [performance.now(), readbacks];
      // Long enough for one readback to have been asked for, and to have come.
      while (performance.now() < start + 1100 || readbacks === asked) await next(ocean, 'frame');
      await ocean.getPose('raft');
      window.draws = true;
      loseAfter(GPUCanvasContext, 'getCurrentTexture');
      await next(ocean, 'recover');
      window.draws = false;
      const raft = await ocean.getPose('raft');
      while (ocean.time === raft.time) await next(ocean, 'frame');
      ocean.pause();
      return raft;
    });
    expect(found.time).toBeGreaterThan(kept[0]);
    const [start] = scene.objects;
    for (const earlier of [start, raft]) expect(found.position, 'from a later state').not.toEqual(earlier.position);
    expect(Math.abs(found.position[2])).toBeGreaterThan(0.05);
    expect((await picture(page)).colours).toBeGreaterThan(100);
  });

  await page.evaluate(() => ocean.restore(checkpoint));
  expect(await sceneOf(page)).toEqual(scene);
  expect([fetches, await page.evaluate(() => devices.length)]).toEqual([1, 3]);
});

test('a picture is taken again, and repeated loss ends in a message', async ({ page }) => {
  await page.setViewportSize({ width: 160, height: 90 });
  await openPage(page, 'embed.html', { scene: openSea() });
  const before = await picture(page);
  await page.evaluate(() => {
    // As while a driver restarts.
    const { requestAdapter } = GPU.prototype;
    GPU.prototype.requestAdapter = async () => {
      GPU.prototype.requestAdapter = requestAdapter;
      return null;
    };
    loseAfter(GPUCanvasContext, 'getCurrentTexture');
  });
  expect(await picture(page)).toEqual(before);
  await expect(page.locator('#notice')).toContainText('carries on');

  const outcome = await page.evaluate(async () => {
    document.querySelector('canvas').remove();
    ocean.addEventListener('recover', () => devices.at(-1).destroy());
    const failed = next(ocean, 'error');
    // The first picture may have taken longer than losses are counted for, so this goes on until it ends.
    devices.at(-1).destroy();
    const { detail } = await failed;
    const calls = [ocean.render(), ocean.sampleWater([[0, 0]]), ocean.step(1), ocean.set('/seed', 2)];
    return [detail, ...(await Promise.all(calls.map((call) => call.catch((error) => error))))].map(({ code }) => code);
  });
  expect(outcome).toEqual(new Array(5).fill('device-lost'));
  await expect(page.getByRole('alert')).toContainText(/lost 3 times.*Reload/s);
  expect(await sceneOf(page)).toEqual(openSea());
});

/** Runs in the page. Counts what is held on the GPU apart from the engine's own count, and finds the latest engine's memory. */
function watchMemory() {
  window.draws = true;
  window.held = { gpuBytes: 0, pipelines: 0 };
  const sizes = new WeakMap();
  const after = (prototype, name, note) => {
    const original = prototype[name];
    prototype[name] = function (...args) {
      const result = original.apply(this, args);
      note(result ?? this);
      return result;
    };
  };
  const take = (resource) => {
    sizes.set(resource, resource.size ?? 4 * resource.width * resource.height * resource.depthOrArrayLayers);
    held.gpuBytes += sizes.get(resource);
  };
  const give = (resource) => {
    held.gpuBytes -= sizes.get(resource) ?? 0;
    sizes.delete(resource);
  };
  for (const name of ['createBuffer', 'createTexture']) after(GPUDevice.prototype, name, take);
  for (const { prototype } of [GPUBuffer, GPUTexture]) after(prototype, 'destroy', give);
  after(GPUDevice.prototype, 'createShaderModule', () => held.pipelines++);
  // Every frame is prepared in full. Rasterising it as well would take minutes, and allocates nothing.
  GPUQueue.prototype.submit = () => {};
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    window.memory = instance.exports.memory;
    return instance;
  };
}

/** Memory only grows, to the most that was ever in use, and that depends a little on which starts overlapped. */
function expectLevel({ wasmBytes, ...counts }, { wasmBytes: wasmBytesBefore, ...countsBefore }) {
  expect(counts).toEqual(countsBefore);
  expect(wasmBytes - wasmBytesBefore).toBeLessThan(2 ** 19);
}

test('200 mounts and removals and 100 scene changes leave nothing behind', async ({ page, host, context }) => {
  await page.addInitScript(watchMemory);
  await host(SMALL);
  const devtools = await context.newCDPSession(page);
  async function measure() {
    await passFrames(page);
    await devtools.send('HeapProfiler.collectGarbage');
    const { jsEventListeners: listeners } = await devtools.send('Memory.getDOMCounters');
    return { listeners, ...(await page.evaluate(() => ({ ...held, wasmBytes: memory.buffer.byteLength }))) };
  }

  const mount100 = async () => {
    await page.evaluate(async () => {
      for (let mount = 0; mount < 100; mount++) {
        const element = document.createElement('spindrift-ocean');
        Object.assign(element, { preset: 'open-sea', quality: 'low', paused: true, controls: true });
        element.style.width = '64px';
        document.body.append(element);
        if (mount % 3 === 0) await element.ready;
        else await new Promise((resolve) => setTimeout(resolve, mount % 20));
        element.remove();
      }
    });
    await expect.poll(() => page.evaluate(() => held.gpuBytes)).toBe(0);
    return measure();
  };
  const halfway = await mount100();
  expect(halfway.pipelines).toBeGreaterThan(0);
  expectLevel(await mount100(), halfway);
  expect(await page.evaluate(() => devices.length)).toBe(1);

  const assets = { file: { data: base64('x'.repeat(100_000)) } };
  const scenes = [openSea(2), { ...openSea(7), assets, objects: [{ scatter: { count: 40, area: [0, 0, 40, 40] } }] }];
  const change50 = async () => {
    await page.evaluate(async (pair) => {
      const options = { scene: {}, paused: true, quality: 'low' };
      window.ocean ??= await spindrift.createOcean(document.querySelector('canvas'), options);
      // Only the first of the pair is drawn, which needs no new shader.
      document.querySelector('canvas').hidden = true;
      for (let change = 1; change <= 50; change++) {
        await ocean.setScene(pair[change % 2]);
        if (change % 10 === 0) await ocean.render();
      }
    }, scenes);
    return measure();
  };
  const midway = await change50();
  expect(midway.gpuBytes).toBeGreaterThan(0);
  expectLevel(await change50(), midway);
});
