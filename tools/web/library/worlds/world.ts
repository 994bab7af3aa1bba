import type { BaseMap } from '../maps/map.js';
import * as check from '../native/check.js';
import * as c from '../native/declarations.js';
import { must } from '../native/errors.js';
import { arrayAt, type Bytes, calls, put, putBytes } from '../native/module.js';
import { created, listed, Resource } from '../native/resource.js';

/** Stairs, a ladder, a jump or a teleporter. */
export interface Link<Point> {
  from: Point;
  to: Point;
  cost: number;
  oneWay?: boolean;
}

export interface WorldOptions {
  /** Grids: how many added links there may be at once. By default 256 to 1,024, by the map's area. */
  linkCapacity?: number;
}

/** A game's changes to a map. Edits are staged, and take effect together at the next commit. */
export abstract class World<Kind extends BaseMap> extends Resource {
  /** The world that a snapshot follows. */
  readonly #source?: World<Kind>;

  /** @internal */
  constructor(
    readonly map: Kind,
    { linkCapacity = 0 }: WorldOptions = {},
    source?: World<Kind>,
  ) {
    const address = map.enter();
    const options = put(c.pf_world_options, {
      ...c.pf_world_options.zero,
      link_capacity: check.unsigned(linkCapacity, 'linkCapacity'),
    });
    const world = created((result) =>
      source
        ? calls.pf_world_create_snapshot(source.address, 0, result)
        : calls.pf_world_create_with(address, options, result),
    );
    super(world, calls.pf_world_destroy, map);
    this.#source = source;
  }

  /**
   * Makes a second world, equal to this one as last committed. Searches in it are not disturbed by
   * this world's commits, and it takes edits of its own, such as a wall that is still being placed.
   */
  abstract createSnapshot(): World<Kind>;

  /** Makes this snapshot equal to its world again, and drops any edits of its own. */
  updateSnapshot(): void {
    const snapshot = this.enter();
    if (!this.#source) throw new TypeError('this world is not a snapshot');
    void this.#source.address; // Throws if it is gone.
    must(calls.pf_world_update_snapshot(snapshot, 0));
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
