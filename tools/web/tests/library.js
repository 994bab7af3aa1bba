import { readFileSync } from 'node:fs';
import { init } from '../../../build/web/site/library/node.js';

export * from '../../../build/web/site/library/node.js';
await init();

export const artifact = (name) =>
  readFileSync(new URL(`../../../build/tests/portable/maps/${name}.pfa`, import.meta.url));

export const fixture = (name) =>
  readFileSync(new URL(`../../../tests/fixtures/${name}`, import.meta.url));

/** Gives whole numbers below its argument. */
export function seeded(seed) {
  return (below) => ((seed = (seed * 48271 + 11) % 0x7fffffff) >> 4) % below;
}
