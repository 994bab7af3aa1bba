import type { BaseMap } from '../maps/map.js';
import * as check from '../native/check.js';
import { must } from '../native/errors.js';
import { arrayAt, type Bytes, calls, putBytes } from '../native/module.js';
import { created, listed, Resource } from '../native/resource.js';

/** Stairs, a ladder, a jump or a teleporter. */
export interface Link<Point> {
  from: Point;
  to: Point;
  cost: number;
  oneWay?: boolean;
}

/** A game's changes to a map. Edits are staged, and take effect together at the next commit. */
export abstract class World<Kind extends BaseMap> extends Resource {
  /** @internal */
  constructor(readonly map: Kind) {
    const address = map.enter();
    const world = created((result) => calls.pf_world_create(address, 0, result));
    super(world, calls.pf_world_destroy, map);
  }

  /** How many commits have applied an edit. */
  get commitCount(): number {
    return Number(calls.pf_world_commit_count(this.address));
  }

  commit(): void {
    must(calls.pf_world_commit(this.enter()));
  }

  setLink(link: number, enabled: boolean): void {
    must(calls.pf_world_set_link(this.enter(), check.unsigned(link, 'link'), enabled ? 1 : 0));
  }

  /** The committed edits, for a save game. Any later release can load them, on any platform. */
  save(): Uint8Array {
    const [address, size] = listed(1, calls.pf_world_save.bind(null, this.enter()));
    return arrayAt(Uint8Array, address, size).slice();
  }

  /** Stages a return to the saved state. */
  load(bytes: Bytes): void {
    must(calls.pf_world_load(this.enter(), ...putBytes(bytes)));
  }
}
