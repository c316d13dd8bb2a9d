// Every snippet of the README and of the embedding guide, done as a reader would do it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../tools/setup/shell.mjs';
import { expect, library } from '../support/test.js';
import { expectWindSlider, GENERATOR_SECTIONS, SNIPPETS, sceneAt, snippetsOf, test, windForce } from './reader.js';

const covered = new Set(GENERATOR_SECTIONS);

/** Claims a section's snippets for a test. */
function take(section) {
  covered.add(section);
  return snippetsOf(section);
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
