import { instantiate } from './native/module.js';

/** pf.wasm: where to fetch it, its bytes, or the compiled module. */
export type WasmSource = string | URL | ArrayBuffer | Uint8Array<ArrayBuffer> | WebAssembly.Module;

let loading: Promise<void> | undefined;

async function download(address: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot fetch ${String(address)}: HTTP ${response.status}`);
  return response.arrayBuffer();
}

async function load(source: WasmSource): Promise<void> {
  const remote = typeof source === 'string' || source instanceof URL;
  await instantiate(remote ? await download(source) : source);
}

/** Loads the WebAssembly, by default from beside this file. Once it has, further calls do nothing. */
export function init(source: WasmSource = new URL('./pf.wasm', import.meta.url)): Promise<void> {
  loading ??= load(source).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
