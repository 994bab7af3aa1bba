import type { Grid } from '../maps/grid.js';
import * as c from '../native/declarations.js';
import { must } from '../native/errors.js';
import { calls, put } from '../native/module.js';
import { created, Resource } from '../native/resource.js';
import { type Cell, type Rectangle, toRectangle } from '../points.js';

/** Cells that the game adds and removes as it plays, such as its trees. */
export class TargetSet extends Resource {
  /** @internal */
  constructor(grid: Grid) {
    const map = grid.enter();
    const set = created((result) => calls.pf_target_set_create(map, 0, result));
    super(set, calls.pf_target_set_destroy, grid);
  }

  get size(): number {
    return calls.pf_target_set_size(this.address);
  }

  add(cell: Cell): void {
    must(calls.pf_target_set_add(this.enter(), put(c.pf_cell, cell)));
  }

  delete(cell: Cell): void {
    must(calls.pf_target_set_remove(this.enter(), put(c.pf_cell, cell)));
  }
}

/** An area to reach. Its cells may be blocked, as those of a tree or a building are. */
export type Goal = (
  | { beside: Rectangle }
  | { within: number; of: Rectangle; inSight?: boolean }
  /** On an open one of them, or beside a blocked one. */
  | { anyOf: readonly Cell[] | TargetSet }
) & {
  /** Cells that meet only at a corner are not beside each other. */
  sidesOnly?: boolean;
};

/** @internal `keep` puts a list of cells where it lasts as long as the search. */
export function putGoal(grid: Grid, goal: Goal, keep: (cells: readonly Cell[]) => number): number {
  const kinds = c.pf_goal_kind;
  const native = { ...c.pf_grid_goal.zero, flags: goal.sidesOnly ? c.PF_GOAL_SIDES_ONLY : 0 };
  if ('beside' in goal) {
    native.kind = kinds.beside;
    native.cells = toRectangle(goal.beside);
  } else if ('within' in goal) {
    native.kind = kinds.within;
    native.cells = toRectangle(goal.of);
    native.range = goal.within;
    if (goal.inSight) native.flags |= c.PF_GOAL_IN_SIGHT;
  } else if (!('anyOf' in goal)) {
    throw new TypeError('a goal must have beside, within or anyOf');
  } else if (goal.anyOf instanceof TargetSet) {
    native.kind = kinds.set;
    native.set = grid.addressOfOwn(goal.anyOf);
  } else {
    native.kind = kinds['any-of'];
    native.points = keep(goal.anyOf);
    native.count = goal.anyOf.length;
  }
  return put(c.pf_grid_goal, native);
}
