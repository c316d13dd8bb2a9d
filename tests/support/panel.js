// The playground's panel, worked as a user works it.
import { expect, sceneOf } from './test.js';

export const inPanel = (page, name) => page.locator('#panel').getByRole('button', { name, exact: true });
export const row = (page, pointer) => page.locator(`#panel [data-pointer="${pointer}"]`);
export const slider = (page, name) => page.locator('#panel').getByRole('slider', { name, exact: true });

/** Clicks buttons of the panel, one after another. */
export async function press(page, ...names) {
  for (const name of names) await inPanel(page, name).click();
}

export async function type(page, pointer, text, index = 0) {
  const input = row(page, pointer).getByRole('textbox').nth(index);
  await input.fill(text);
  await input.press('Enter');
}

export const choose = (page, pointer, label) => row(page, pointer).getByRole('combobox').selectOption({ label });

export async function valueAt(page, pointer) {
  const keys = pointer.split('/').slice(1);
  return keys.reduce((value, key) => value?.[key], await sceneOf(page));
}

export const expectValue = (page, pointer) => expect.poll(() => valueAt(page, pointer), { message: pointer });

/** Drags from the middle of a control to a place given in shares of its width and height. */
export async function dragTo(page, control, across, down = 0.5, steps = 4) {
  const { x, y, width, height } = await control.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + across * width, y + down * height, { steps });
  await page.mouse.up();
}
