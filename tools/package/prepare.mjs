// npm runs `prepare` both in a clone that another project is installing, which must build, and after a plain install
// in the checkout, which need not. In the first case the project that npm works for is not this one.
import { realpathSync } from 'node:fs';
import { root } from '../setup/shell.mjs';
import { buildSite } from '../site/build.mjs';

const project = process.env.npm_config_local_prefix;
if (project && realpathSync.native(project) !== realpathSync.native(root)) await buildSite();
