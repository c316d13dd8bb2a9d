// The graph editor, worked as a user works it.
import { expect, openPage } from './test.js';

export const card = (page, id) => page.locator(`.react-flow__node[data-id="${id}"]`);
export const tool = (page, name) => page.locator('#graph-editor').getByRole('button', { name, exact: true });
export const complaint = (page) => page.locator('#graph-editor').getByRole('alert');

const port = (page, side, place) => {
  const [id, name = 'value'] = place.split('.');
  return card(page, id).locator(`.${side}[data-handleid="${name}"]`);
};

/** With no canvas showing, an edit draws nothing. */
export const hidePicture = (page) =>
  page.addInitScript(() =>
    addEventListener('DOMContentLoaded', () => document.querySelector('canvas')?.toggleAttribute('hidden')),
  );

export async function openWithoutPicture(page, scene) {
  await hidePicture(page);
  await openPage(page, 'index.html', { scene });
}

/** Opens the playground with the editor as tall as it goes. */
export async function openEditor(page, scene) {
  await openWithoutPicture(page, scene);
  await page.getByRole('button', { name: 'Graph', exact: true }).click();
  await drag(page, page.getByRole('separator', { name: 'Height of the editor' }), { x: 400, y: 0 });
}

export async function middleOf(locator) {
  await expect(locator).toBeVisible();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(page, from, to, steps = 2) {
  const { x, y } = await middleOf(from);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps });
  await page.mouse.up();
}

export async function dragBy(page, from, right, down, steps) {
  const { x, y } = await middleOf(from);
  await drag(page, from, { x: x + right, y: y + down }, steps);
}

/** Each end is `node` or `node.port`. */
export const wire = async (page, from, to) =>
  drag(page, port(page, 'source', from), await middleOf(port(page, 'target', to)));

export async function addNode(page, title, x, y) {
  await page.mouse.dblclick(x, y);
  await page.getByLabel('Search nodes').fill(title);
  await page.getByRole('listbox').getByRole('option').first().click();
}

export async function enter(input, text) {
  await input.fill(text);
  await input.press('Enter');
}
