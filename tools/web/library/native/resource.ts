/// <reference lib="esnext.disposable" preserve="true" />
import { pf_status } from './declarations.js';
import { must } from './errors.js';
import { enter, get, reserve } from './module.js';
import { word } from './scalars.js';

/** An object in the module. It is apart from its Resource, so that it can outlive that. */
class Handle {
  readonly dependents = new Set<Handle>();

  constructor(
    public address: number,
    private readonly destroy: (address: number) => void,
    private readonly owner?: Handle,
  ) {
    owner?.dependents.add(this);
  }

  release(): void {
    if (this.address === 0) return;
    for (const dependent of this.dependents) dependent.release();
    this.owner?.dependents.delete(this);
    this.destroy(this.address);
    this.address = 0;
  }
}

const collector = new FinalizationRegistry<Handle>((handle) => handle.release());

/** Holds WebAssembly memory, until it is disposed of or the garbage collector finds it. */
export abstract class Resource {
  readonly #handle: Handle;
  /** @internal Keeps the garbage collector from what this was made from. */
  readonly owner?: Resource;
  /** @internal What the module reads during this one's calls, which are refused once it is gone. */
  borrowed: Resource | null = null;

  /** @internal */
  constructor(address: number, destroy: (address: number) => void, owner?: Resource) {
    this.owner = owner;
    this.#handle = new Handle(address, destroy, owner ? owner.#handle : undefined);
    collector.register(this, this.#handle);
  }

  get disposed(): boolean {
    return this.#handle.address === 0;
  }

  /** @internal */
  get address(): number {
    const { address } = this.#handle;
    if (address === 0) throw new Error(`this ${this.constructor.name} has been disposed of`);
    return address;
  }

  /** @internal Starts a call on this object. */
  enter(): number {
    enter();
    void this.borrowed?.address;
    return this.address;
  }

  /** Frees this now, and everything that was made from it. */
  dispose(): void {
    this.#handle.release();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** Runs a call that gives a new object, or a number, through its last argument. */
export function created(call: (result: number) => number): number {
  const result = reserve(word.size);
  must(call(result));
  return get(word, result);
}

/** Runs a call that lists things: once for their count, and once with room for them. */
export function listed(
  itemSize: number,
  call: (items: number, capacity: number, count: number) => number,
): [address: number, count: number] {
  const result = reserve(word.size);
  const status = call(0, 0, result);
  if (status !== pf_status['short-buffer']) must(status);
  const count = get(word, result);
  const items = reserve(count * itemSize);
  must(call(items, count, result));
  return [items, count];
}
