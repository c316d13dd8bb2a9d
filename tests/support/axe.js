// Checks a page against axe-core's rules for accessibility.
import AxeBuilder from '@axe-core/playwright';
import { expect } from './test.js';

/** `within` is a CSS selector; without it the whole page is checked. */
export async function expectAccessible(page, within) {
  const builder = new AxeBuilder({ page }).setLegacyMode();
  const { violations } = await (within ? builder.include(within) : builder).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
  expect(found, 'what axe-core found').toEqual([]);
}
