// The one instance of pf.wasm, and the scratch memory through which calls pass their arguments.
import type { Calls } from './declarations.js';
import { PfError } from './errors.js';
import type { Layout } from './layout.js';

interface Exports extends Calls {
  memory: WebAssembly.Memory;
  malloc: (bytes: number) => number;
  free: (address: number) => void;
  _initialize: () => void;
}

export let calls: Exports;
/** Replaced whenever the memory grows, so never kept across a call or a reservation. */
export let view: DataView;

const SCRATCH_BYTES = 1 << 20;
let scratch = 0;
let used = 0;
/** Reservations that did not fit the scratch memory. */
const spilled: number[] = [];

export async function instantiate(source: BufferSource | WebAssembly.Module): Promise<void> {
  const refreshView = (): void => {
    view = new DataView(calls.memory.buffer);
  };
  const abort = (): never => {
    throw new Error('pf.wasm has aborted');
  };
  const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
  const instance = await WebAssembly.instantiate(module, {
    env: { emscripten_notify_memory_growth: refreshView },
    // The C library refers to the clock, but the runtime never reads it.
    wasi_snapshot_preview1: { clock_time_get: abort },
  });
  calls = instance.exports as unknown as Exports;
  refreshView();
  calls._initialize();
  scratch = allocate(SCRATCH_BYTES);
}

export function allocate(bytes: number): number {
  const address = bytes < 2 ** 31 ? calls.malloc(Math.max(bytes, 1)) : 0;
  if (address === 0) throw new PfError('out-of-memory');
  return address;
}

/** Starts a call of the library, and ends every earlier reservation. */
export function enter(): void {
  if (scratch === 0) throw new Error('await init() before using pf-pathfinding');
  used = 0;
  if (spilled.length > 0) for (const address of spilled.splice(0)) calls.free(address);
}

export function reserve(bytes: number): number {
  if (used + bytes > SCRATCH_BYTES) {
    const address = allocate(bytes);
    spilled.push(address);
    return address;
  }
  const address = scratch + used;
  used += (bytes + 7) & ~7;
  return address;
}

export function put<T>(layout: Layout<T>, value: T): number {
  const address = reserve(layout.size);
  layout.write(view, address, value);
  return address;
}

export function putAll<T>(
  layout: Layout<T>,
  values: readonly T[],
  address = reserve(layout.size * values.length),
): number {
  for (let i = 0; i < values.length; i++) layout.write(view, address + i * layout.size, values[i]);
  return address;
}

export function get<T>(layout: Layout<T>, address: number): T {
  return layout.read(view, address);
}

export function getAll<T>(layout: Layout<T>, address: number, count: number): T[] {
  const values: T[] = [];
  for (let i = 0; i < count; i++) values.push(layout.read(view, address + i * layout.size));
  return values;
}

type ArrayType<A> = new (buffer: ArrayBuffer, offset: number, length: number) => A;

/** A window on the module's memory, which lasts as long as `view`. */
export function arrayAt<A>(type: ArrayType<A>, address: number, length: number): A {
  return new type(view.buffer as ArrayBuffer, address, length);
}

export type Bytes = ArrayBuffer | ArrayBufferView;

export function putBytes(bytes: Bytes): [address: number, size: number] {
  if (!ArrayBuffer.isView(bytes) && !(bytes instanceof ArrayBuffer)) {
    throw new TypeError("expected a file's bytes, as an ArrayBuffer or a typed array");
  }
  const source = ArrayBuffer.isView(bytes)
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new Uint8Array(bytes);
  const address = reserve(source.length);
  arrayAt(Uint8Array, address, source.length).set(source);
  return [address, source.length];
}

export function putText(text: string): number {
  return putBytes(new TextEncoder().encode(`${text}\0`))[0];
}

export function getText(address: number): string {
  const rest = new Uint8Array(view.buffer, address);
  return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
}
