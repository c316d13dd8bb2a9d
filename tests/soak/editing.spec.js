// A long sitting in the playground. SOAK_SEED picks another one, and SOAK_ACTIONS a shorter or longer.
import { madeUpBuoy } from '../support/buoys.js';
import { watchGpu } from '../support/gpu.js';
import { openWithoutPicture } from '../support/graph-editor.js';
import { expectLevel, memoryGauge } from '../support/memory.js';
import { boxGltf, boxObj, boxStl, RED_PAINT } from '../support/meshes.js';
import { Dice, randomEdit } from '../support/random-edits.js';
import { archipelago, busyHarbour, everything, openSea, withRiver } from '../support/scenes.js';
import { expect, test } from '../support/test.js';

const SEED = Number(process.env.SOAK_SEED ?? 1);
const ACTIONS = Number(process.env.SOAK_ACTIONS ?? 2000);
const ROUNDS = 4;
const ACTIONS_A_FRAME = 20;
/** Range ends pile up into a scene with nothing in view, so one is opened this often. */
const ACTIONS_A_SCENE = 50;
/** As many as the playground keeps. */
const UNDO_STEPS = 1000;
const REFUSALS = ['invalid-scene', 'limit'];

const sceneFile = (dice) => ({
  'scene.json': JSON.stringify(
    dice.pick([withRiver(everything()), everything(), busyHarbour(), busyHarbour(), openSea(), archipelago()]),
  ),
});

/** By name. */
function randomFiles(dice) {
  const size = [0, 1, 2].map(() => dice.between(0.5, 6));
  const heights = Array.from({ length: 8 }, () => Array.from({ length: 8 }, () => dice.between(-9, 5)).join(' '));
  return dice.pick([
    { 'box.stl': boxStl([0, 0, 0], size) },
    { 'box.obj': boxObj(size), 'paint.mtl': RED_PAINT },
    { 'box.gltf': boxGltf(size, { bow: [0, 0, -size[2] / 2] }) },
    { 'reef.asc': `ncols 8\nnrows 8\ncellsize ${dice.between(2, 40)}\n${heights.join('\n')}\n` },
    { [madeUpBuoy.name]: String(madeUpBuoy.bytes) },
  ]);
}

/** Runs in the page. Gives the scene after the action, and whether that changed it. */
async function perform({ edit, files, button, draws }) {
  const text = () => JSON.stringify(ocean.getScene({ data: false }));
  const [before, pressed] = [text(), button && document.querySelector(`#undo [aria-label=${button}]`)];
  let refusal;
  try {
    if (edit) await ocean.set(...edit);
    if (files) await ocean.importFile(Object.entries(files).map(([name, content]) => new File([content], name)));
    if (pressed && !pressed.disabled) {
      const changed = new Promise((resolve) => ocean.addEventListener('change', resolve, { once: true }));
      pressed.click();
      await changed;
      await new Promise((resolve) => setTimeout(resolve));
      await ocean.idle();
    }
  } catch (error) {
    refusal = error.code ?? String(error);
  }
  const isChanged = text() !== before;
  if (draws && isChanged) {
    await ocean.step(1 / 60);
    await ocean.render();
  }
  return { scene: JSON.parse(text()), isChanged, refusal };
}

/** Comes back to one scene and one history, so that memory can be compared. */
const startAfresh = (page) =>
  page.evaluate(
    async ([scene, steps]) => {
      await ocean.setScene(scene);
      for (let seed = 0; seed < steps; seed++) await ocean.set('/title', String(seed));
      await ocean.render();
    },
    [openSea(), UNDO_STEPS],
  );

test(`${ACTIONS} random edits, imports and undos cause no error and leave memory level`, async ({ page, problems }) => {
  await page.addInitScript(watchGpu);
  await openWithoutPicture(page, openSea());
  await page.evaluate(() => {
    Object.assign(document.querySelector('canvas'), { width: 48, height: 27 });
    ocean.addEventListener('error', ({ detail }) => reportError(detail));
    // A flow may take minutes, so its reader gives up.
    ocean.addEventListener('progress', ({ detail: { task, done, cancelled } }) => {
      if (task === 'flow' && done > 0 && !cancelled) setTimeout(() => ocean.cancel());
    });
  });
  const [dice, measure, memory] = [new Dice(SEED), await memoryGauge(page), []];
  const done = { edit: 0, files: 0, button: 0, refused: 0 };
  let scene;
  function nextAction(count) {
    if (count % ACTIONS_A_SCENE === 0) return { files: sceneFile(dice) };
    if (dice.chance(0.04)) return { files: randomFiles(dice) };
    return dice.chance(0.2) ? { button: dice.pick(['Undo', 'Undo', 'Redo']) } : { edit: randomEdit(scene, dice) };
  }

  // Only an action that changes the scene counts.
  for (let count = 0; count < ACTIONS; ) {
    const action = nextAction(count);
    const what = `action ${count}: ${JSON.stringify(action).slice(0, 400)}`;
    const result = await page.evaluate(perform, { ...action, draws: (count + 1) % ACTIONS_A_FRAME === 0 });
    expect(problems, what).toEqual([]);
    if (result.refusal) expect(action.edit ? REFUSALS : [], what).toContain(result.refusal);
    scene = result.scene;
    if (result.refusal) done.refused++;
    if (!result.isChanged) continue;
    done[Object.keys(action)[0]]++;
    if (++count % Math.floor(ACTIONS / ROUNDS) > 0) continue;
    await startAfresh(page);
    memory.push(await measure());
    scene = openSea();
  }
  console.table(done);
  expectLevel(memory);
});
