// Working the playground's handles, and finding places of the world in its picture.
import { expect, openPage } from './test.js';

/** Waits for a frame and a pick, which compile their shaders when the scene has a new kind of thing. */
export const drawn = (page) => page.evaluate(() => ocean.render().then(() => ocean.pick(1, 1)));

export async function openScene(page, scene) {
  await openPage(page, 'index.html', { scene });
  await drawn(page);
}

export const handle = (page, name) => page.getByRole('button', { name, exact: true }).and(page.locator('.handle'));

export async function middleOf(locator) {
  await expect(locator).toBeVisible();
  return locator.locator('.reach').evaluate((circle) => {
    const { x, y, width, height } = circle.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });
}

/** Leaves the button down if `meanwhile` is given, until that is done. */
export async function drag(page, locator, [right, down], meanwhile) {
  const [x, y] = await middleOf(locator);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 2 });
  await meanwhile?.();
  await page.mouse.up();
}

export async function chooseFrom(page, menu, item) {
  await page.getByRole('button', { name: menu, exact: true }).press('Enter');
  await page.locator(`#${menu.toLowerCase()}-menu`).getByText(item).press('Enter');
}

/** A camera that looks down on the origin, with north up, and where it shows each point of the world. */
export function fromAbove(height, viewport) {
  const perMetre = (y = 0) => viewport.height / (height - y);
  return {
    camera: { position: [0, height, height / 1e4], target: [0, 0, 0], fov: (360 / Math.PI) * Math.atan(0.5) },
    perMetre,
    pixel: ([x, y, z]) => [viewport.width / 2 + x * perMetre(y), viewport.height / 2 + z * perMetre(y)],
  };
}
