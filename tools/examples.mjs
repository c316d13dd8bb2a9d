// npm run examples
import { openInBrowser } from '../cli/browser/open.mjs';
import { buildSite } from './site/build.mjs';
import { serveExamples } from './site/serve.mjs';

await buildSite();
const { url } = await serveExamples();
const pages = ['landing', 'three'].map((name) => `${url}${name}/`);
if (process.stdout.isTTY) pages.forEach(openInBrowser);
console.log(`\nThe examples are at ${pages.join(' and ')} (Ctrl+C stops them)`);
