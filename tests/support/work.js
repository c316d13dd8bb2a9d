// The playground as someone who has work to lose uses it.
import { readFileSync } from 'node:fs';
import { boxStl } from './meshes.js';
import { expect, library, sceneOf } from './test.js';

/** A scene that costs next to nothing to load. */
export const still = (title, rest = {}) => ({ title, water: [{ waves: { system: 'none' } }], ...rest });

/** Too large for the address to hold. */
export const bigMesh = { name: 'big.stl', bytes: `${boxStl([0, 0, 0], [2, 1, 4])}${'\n'.repeat(400_000)}` };

export const withMesh = (url, shape = {}) => ({
  objects: [{ shape: { type: 'mesh', asset: 'hull', ...shape } }],
  assets: { hull: { url } },
});

export const named = (page, name) => page.getByRole('button', { name, exact: true });
export const set = (page, pointer, value) => page.evaluate((edit) => ocean.set(...edit), [pointer, value]);
export const isOpen = (page) => page.waitForFunction(() => window.ocean, undefined, { polling: 20 });
export const expectScene = (page, scene) => expect.poll(() => sceneOf(page), { intervals: [20] }).toEqual(scene);

/** Each preset becomes still water, with its name for a title. */
export const shrinkPresets = (context) =>
  context.route('**/scenes/*.json', (route) =>
    route.fulfill({ json: still(/([\w-]+)\.json/.exec(route.request().url())[1]) }),
  );

export async function pasteLink(page, scene) {
  await page.evaluate((link) => location.assign(`#s=${link}`), await (await library()).encodeScene(scene));
}

export async function reload(page) {
  await page.reload();
  await isOpen(page);
}

/** Opens the drawer, and gives its rows. */
export async function earlierWork(page) {
  await named(page, 'File').click();
  await named(page, 'Earlier work…').click();
  await expect(page.locator('#drawer h2')).toHaveText('Earlier work');
  return page.locator('#drawer').getByRole('listitem');
}

/** Opens an entry of Earlier work by its title, and expects this scene of it. */
export async function getBack(page, scene) {
  await (await earlierWork(page)).getByRole('button', { name: scene.title }).first().click();
  await expectScene(page, scene);
}

/** The scene in the file that `act` saves. */
export async function savedBy(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return JSON.parse(readFileSync(await download.path(), 'utf8'));
}
