// npm start [-- --fast --port N]
import { parseArgs } from 'node:util';
import { openInBrowser } from '../cli/browser/open.mjs';
import { buildSite } from './site/build.mjs';
import { serveSite } from './site/serve.mjs';

const { values } = parseArgs({ options: { fast: { type: 'boolean' }, port: { type: 'string', default: '5173' } } });
await buildSite(values);
const { url } = await serveSite({ port: Number(values.port) });
if (process.stdout.isTTY) openInBrowser(url);
console.log(`\nSpindrift is at ${url} (Ctrl+C stops it)`);
