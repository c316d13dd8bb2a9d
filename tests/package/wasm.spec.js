// What the published engine gives away.
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';

test("the engine's panics name their source files, and no folder of the machine that built it", () => {
  for (const file of ['spindrift.wasm', 'spindrift-sea.wasm']) {
    const bytes = readFileSync(new URL(`../../dist/${file}`, import.meta.url), 'latin1');
    expect(/crate[/\\]src[/\\][\w/\\]+\.rs/.test(bytes)).toBe(true);
    expect(bytes.match(/[\w/\\.-]{0,40}\.cargo[/\\]registry/)?.[0]).toBeUndefined();
  }
});
