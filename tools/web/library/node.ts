// The entry point under Node, which cannot fetch a file.
import { readFileSync } from 'node:fs';
import { init as initFrom, type WasmSource } from './init.js';

export * from './index.js';

export function init(source?: WasmSource): Promise<void> {
  return initFrom(source ?? readFileSync(new URL('./pf.wasm', import.meta.url)));
}
