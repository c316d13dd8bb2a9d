// The embedding guide's recipes for site generators, which are slow to install.
import { ensureNodeGenerator } from '../../tools/setup/generators.mjs';
import { expectWindSlider, GENERATOR_SECTIONS, sceneAt, snippetsOf, test } from '../manual/reader.js';
import { expect } from '../support/test.js';

const fromNpm = (name) => (project) => project.borrowPackages(ensureNodeGenerator(name));
/** The recipe's own configuration, with the bundler that takes seconds in place of minutes. */
const WITH_RSPACK = `
  import recipe from './docusaurus.config.js';
  export default { ...recipe, future: { faster: { rspackBundler: true, swcJsLoader: true } } };`;
const GENERATORS = {
  Docusaurus: {
    programs: fromNpm('docusaurus'),
    files: { 'quick.config.js': WITH_RSPACK },
    build: 'docusaurus build --no-minify --config quick.config.js',
    output: 'build',
  },
  VitePress: { programs: fromNpm('vitepress'), build: 'vitepress build', output: '.vitepress/dist' },
};
for (const name of GENERATOR_SECTIONS) {
  const [{ programs, files = {}, build, output }, recipe] = [GENERATORS[name], snippetsOf(name)];
  test(`${name} builds its recipe into a page with a live figure`, async ({ page, project }) => {
    const folder = programs(project);
    await project.follow(recipe);
    for (const [file, text] of Object.entries(files)) project.write(file, text);
    await project.run(`"${folder}"/${build}`);
    expect((await sceneAt(page, await project.serve(output))).title).toBe('Open sea');
    await expectWindSlider(page);
  });
}
