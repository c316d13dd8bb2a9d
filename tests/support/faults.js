import { readFileSync } from 'node:fs';

/** The text of a file in tests/fixtures/faults. */
export const faultFile = (name) => readFileSync(new URL(`../fixtures/faults/${name}`, import.meta.url), 'utf8');
