// Someone who follows the README or the embedding guide, in a project of their own.
import { readSnippets } from '../support/snippets.js';
import { test as base, expect } from '../support/test.js';
import { Project } from './project.js';

export const SNIPPETS = ['README.md', 'docs/embedding.md'].flatMap(readSnippets);
/** The sections that tests/soak/generators.spec.js follows. */
export const GENERATOR_SECTIONS = ['Docusaurus', 'VitePress'];

export const snippetsOf = (section) => SNIPPETS.filter((snippet) => snippet.section === section);

export const test = base.extend({
  // Reduced motion holds the water still.
  contextOptions: { reducedMotion: 'reduce' },
  viewport: { width: 240, height: 400 },
  project: async ({ context }, use) => {
    base.skip(process.platform === 'win32', 'The recipes are written for a POSIX shell.');
    // MkDocs' own theme fetches a highlighter from a CDN, and the small pages have no icon.
    const isBeside = ({ hostname, pathname }) => hostname !== '127.0.0.1' || pathname === '/favicon.ico';
    await context.route(isBeside, (route) =>
      route.fulfill({ contentType: 'text/javascript', body: 'var hljs = { highlightAll() {} }' }),
    );
    const project = new Project();
    await use(project);
    await project.remove();
  },
});

/** Opens a page, and gives the scene once its element has drawn it. */
export async function sceneAt(page, url) {
  await page.goto(url);
  await page.locator('spindrift-ocean').scrollIntoViewIfNeeded();
  return page.evaluate(async () => {
    await customElements.whenDefined('spindrift-ocean');
    return (await document.querySelector('spindrift-ocean').ready).getScene();
  });
}

export const windForce = async () =>
  (await document.querySelector('spindrift-ocean').ready).getScene().water[0].waves.sea[0].beaufort;

export async function expectWindSlider(page) {
  await page.locator('spindrift-ocean').getByRole('slider').fill('3');
  await expect.poll(() => page.evaluate(windForce)).toBe(3);
}
