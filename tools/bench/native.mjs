// npm run bench:native [-- NAME ... size=WxH quality=LEVEL frames=N]
import { ensureRust } from '../setup/rust.mjs';
import { run } from '../setup/shell.mjs';

ensureRust();
run('cargo', ['run', '--locked', '--release', '--example', 'bench', '--', ...process.argv.slice(2)]);
