// Every snippet of the README and of the embedding guide, done as a reader would do it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureNodeGenerator, ensurePythonGenerators } from '../../tools/setup/generators.mjs';
import { root } from '../../tools/setup/shell.mjs';
import { readSnippets } from '../support/snippets.js';
import { test as base, expect, library } from '../support/test.js';
import { Project } from './project.js';

const SNIPPETS = ['README.md', 'docs/embedding.md'].flatMap(readSnippets);
const covered = new Set();

/** Claims a section's snippets for a test. */
function take(section) {
  covered.add(section);
  return SNIPPETS.filter((snippet) => snippet.section === section);
}

const test = base.extend({
  project: async ({ context }, use) => {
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
// Reduced motion holds the water still, which spares the software rasteriser.
test.use({ contextOptions: { reducedMotion: 'reduce' }, viewport: { width: 240, height: 400 } });
test.skip(process.platform === 'win32', 'The recipes are written for a POSIX shell.');

/** Opens a page, and gives the scene once its element has drawn it. */
async function sceneAt(page, url) {
  await page.goto(url);
  await page.locator('spindrift-ocean').scrollIntoViewIfNeeded();
  return page.evaluate(async () => {
    await customElements.whenDefined('spindrift-ocean');
    return (await document.querySelector('spindrift-ocean').ready).getScene();
  });
}

const windForce = async () =>
  (await document.querySelector('spindrift-ocean').ready).getScene().water[0].waves.sea[0].beaufort;

async function expectWindSlider(page) {
  await page.locator('spindrift-ocean').getByRole('slider').fill('3');
  await expect.poll(() => page.evaluate(windForce)).toBe(3);
}

const start = take('Spindrift');
test('the README starts with the scripts that build the site and run these tests', () => {
  const { scripts } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const commands = start.flatMap(({ code }) => code.trim().split('\n')).map((line) => line.replace(/\s*#.*/, ''));
  expect(commands).toEqual(['npm start', 'npm test']);
  expect([scripts.start, scripts.test]).toEqual(['node tools/start.mjs', 'node tools/test.mjs']);
});

const useIt = take('Use it');
test("the README's scene is checked, linked, drawn and shown with its slider", async ({ page, project }) => {
  project.link(join(root, 'dist'), 'dist');
  const printed = await project.follow(useIt);
  const scene = JSON.parse(useIt[0].code);
  expect(await (await library()).decodeScene(/\b1\.[\w-]+\.\w{8}/.exec(printed)[0])).toEqual(scene);
  expect(readFileSync(join(project.folder, 'sea.png')).toString('latin1', 1, 4)).toBe('PNG');
  expect(await sceneAt(page, await project.serve())).toEqual(scene);
  await expectWindSlider(page);
});

const [plain, framed, cors, policy] = ['Plain HTML', 'An iframe', 'Another origin', 'Content Security Policy'].map(
  take,
);
const headersOf = (snippets) =>
  Object.fromEntries(snippets.map(({ code }) => /^([\w-]+): (.+)\n$/.exec(code).slice(1)));

test('plain HTML, under the policy, and with its script on another origin', async ({ page, project }) => {
  await project.follow(plain);
  const scene = JSON.parse(plain.find(({ language }) => language === 'json').code);
  expect(await sceneAt(page, await project.serve('.', headersOf(policy)))).toEqual(scene);

  const elsewhere = await project.serve('.', headersOf(cors));
  project.write('index.html', plain.at(-1).code.replaceAll('src="', `src="${elsewhere}`));
  const [[name, value]] = Object.entries(headersOf(policy));
  const widened = { [name]: value.replaceAll("'self'", `'self' ${new URL(elsewhere).origin}`) };
  expect(await sceneAt(page, await project.serve('.', widened))).toEqual(scene);
});

test('an iframe', async ({ page, project }) => {
  await project.follow([...plain, ...framed]);
  await page.goto(await project.serve());
  const frame = await (await page.$('iframe')).contentFrame();
  await expect(frame.getByRole('slider')).toHaveValue('38');
  await expect.poll(() => frame.evaluate(() => window.ocean?.getScene().title)).toBe('Open sea');
});

// The package's own tests try Vite's development server, and TypeScript.
const bundled = ['Vite', 'React'].flatMap(take);
test('Vite builds the plain recipe and the React component', async ({ page, project }) => {
  await project.follow(bundled);
  const mount = `
    import { createRoot } from 'react-dom/client';
    import { Sea } from './Sea.jsx';
    createRoot(document.querySelector('div')).render(<Sea preset="sunset" paused />);`;
  project.write('react/index.html', '<div></div><script type="module" src="../mount.jsx"></script>');
  project.write('mount.jsx', mount);
  const programs = project.borrowPackages(root);
  await project.run(`"${programs}"/vite build --base ./\n"${programs}"/vite build react --base ./`);

  await sceneAt(page, await project.serve('dist'));
  await expect.poll(() => page.evaluate(windForce)).toBe(7);
  expect((await sceneAt(page, await project.serve('react/dist'))).title).toBe('Sunset');
  await expect(page.locator('spindrift-ocean')).toHaveAttribute('paused');
});

const fromPypi = () => ensurePythonGenerators() ?? test.skip(true, 'There is no Python 3 with venv on PATH.');
const fromNpm = (name) => (project) => project.borrowPackages(ensureNodeGenerator(name));
/** The recipe's own configuration, with the bundler that takes seconds in place of minutes. */
const WITH_RSPACK = `
  import recipe from './docusaurus.config.js';
  export default { ...recipe, future: { faster: { rspackBundler: true, swcJsLoader: true } } };`;
const GENERATORS = {
  MkDocs: { programs: fromPypi, build: 'mkdocs build --strict', output: 'site' },
  Sphinx: { programs: fromPypi, build: 'sphinx-build -W . _build', output: '_build' },
  Docusaurus: {
    programs: fromNpm('docusaurus'),
    files: { 'quick.config.js': WITH_RSPACK },
    build: 'docusaurus build --no-minify --config quick.config.js',
    output: 'build',
  },
  VitePress: { programs: fromNpm('vitepress'), build: 'vitepress build', output: '.vitepress/dist' },
};
for (const [name, { programs, files = {}, build, output }] of Object.entries(GENERATORS)) {
  const recipe = take(name);
  test(`${name} builds its recipe into a page with a live figure`, async ({ page, project }) => {
    const folder = programs(project);
    await project.follow(recipe);
    for (const [file, text] of Object.entries(files)) project.write(file, text);
    await project.run(`"${folder}"/${build}`);
    expect((await sceneAt(page, await project.serve(output))).title).toBe('Open sea');
    await expectWindSlider(page);
  });
}

test('no snippet is left out', () => {
  const left = SNIPPETS.filter(({ section }) => !covered.has(section));
  expect(
    left.map(({ section, code }) => `${section}: ${code}`),
    'snippets that no test runs',
  ).toEqual([]);
  expect(
    [...covered].filter((name) => !SNIPPETS.some(({ section }) => section === name)),
    'sections with none',
  ).toEqual([]);
});
