// The recipes of the Python guide, with the wheel.
import { PYTHON_PROGRAMS } from '../../tools/setup/python.mjs';
import { findProgram } from '../../tools/setup/shell.mjs';
import { expectWindSlider, sceneAt, test } from '../manual/reader.js';
import { readSnippets } from '../support/snippets.js';
import { expect } from '../support/test.js';

const snippetsOf = (name) => readSnippets('docs/python.md').filter(({ section }) => section === name);
const withPython = (command) => `export PATH="${PYTHON_PROGRAMS}:$PATH"\n${command}`;

const SITES = { MkDocs: ['mkdocs build --strict', 'site'], Sphinx: ['sphinx-build -W . _build', '_build'] };
for (const [name, [build, output]] of Object.entries(SITES)) {
  test(`${name} builds its recipe into a page with a live figure`, async ({ page, project }) => {
    await project.follow(snippetsOf(name));
    await project.run(withPython(`rm -r node_modules\n${build}`));
    expect((await sceneAt(page, await project.serve(output))).title).toBe('Open sea');
    await expectWindSlider(page);
  });
}

test('Quarto builds its recipe into a page with a live figure', async ({ page, project }) => {
  test.skip(!findProgram('quarto'), 'Quarto is not installed.');
  await project.follow(snippetsOf('Quarto'));
  await project.run(withPython('rm -r node_modules\nquarto render index.qmd --output-dir site'));
  await page.goto(await project.serve('site'));
  await expect(page.frameLocator('iframe').getByRole('slider')).toHaveValue('6');
});
