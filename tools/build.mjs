// npm run build [-- --fast]
import { parseArgs } from 'node:util';
import { buildSite } from './site/build.mjs';

await buildSite(parseArgs({ options: { fast: { type: 'boolean' } } }).values);
console.log('Built dist/');
