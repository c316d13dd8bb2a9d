// npm start [-- --fast --port N]
import { parseArgs } from 'node:util';
import { buildSite } from './site/build.mjs';
import { serveSite } from './site/serve.mjs';

const { values } = parseArgs({ options: { fast: { type: 'boolean' }, port: { type: 'string', default: '5173' } } });
await buildSite(values);
const { url } = await serveSite({ port: Number(values.port), open: Boolean(process.stdout.isTTY) });
console.log(`\nSpindrift is at ${url} (Ctrl+C stops it)`);
