import { type CostLayer, putLayer } from '../maps/cost-layer.js';
import type { Grid } from '../maps/grid.js';
import * as c from '../native/declarations.js';
import { must, outcome, type Status, succeeded } from '../native/errors.js';
import { allocate, arrayAt, calls, get, put, putAll, reserve } from '../native/module.js';
import { Resource } from '../native/resource.js';
import type { Cell } from '../points.js';
import { type Goal, putGoal, TargetSet } from './goals.js';
import { type Path, type PathInfo, type PathOptions, toFlags } from './paths.js';
import { type PathCall, Query, type QueryOptions } from './query.js';

class CellList extends Resource {}

const pass = (cell: Cell): number => put(c.pf_cell, cell);

/** Paths go into an array as x, y, x, y. */
export class GridQuery extends Query<Cell, Int32Array> {
  readonly #grid: Grid;
  /** What the last goal pointed to. The module reads it again to advance or finish that search. */
  #goalCells?: CellList;
  #goalSet?: TargetSet;

  /** @internal */
  constructor(grid: Grid, world: Resource | undefined, options: QueryOptions) {
    super(grid, world, options, {
      point: c.pf_cell,
      pass,
      numbersPerPoint: 2,
      copy: (address, count, into) => into.set(arrayAt(Int32Array, address, 2 * count)),
      path: calls.pf_grid_path,
      paths: calls.pf_grid_paths,
      distance: calls.pf_grid_distance,
      distances: calls.pf_grid_distances,
      reachable: calls.pf_grid_reachable,
      next: calls.pf_grid_next,
      begin: calls.pf_grid_begin,
      finish: calls.pf_grid_finish,
      targets: calls.pf_grid_targets,
      nearest: calls.pf_grid_nearest,
      matrix: calls.pf_grid_matrix,
    });
    this.#grid = grid;
  }

  /** Finds a cheapest path to any cell that meets the goal. */
  findPathTo(start: Cell, goal: Goal, options?: PathOptions): Path<Cell> {
    return this.takePath(this.#searchTo(start, goal, options));
  }

  findPathToInto(start: Cell, goal: Goal, into: Int32Array, options?: PathOptions): PathInfo {
    return this.takePathInto(this.#searchTo(start, goal, options), into);
  }

  /** The same in slices, as `begin`. */
  beginTo(start: Cell, goal: Goal, options?: PathOptions): Status {
    return outcome(calls.pf_grid_begin_to(...this.#aim(start, goal, options)));
  }

  /** The goal's cell that the last such path led to, such as the tree to chop; or null. */
  reachedTarget(): Cell | null {
    const query = this.enter();
    const target = reserve(c.pf_cell.size);
    return succeeded(calls.pf_grid_reached_target(query, target)) ? get(c.pf_cell, target) : null;
  }

  canSee(from: Cell, to: Cell): boolean {
    return succeeded(calls.pf_grid_sight(this.enter(), pass(from), pass(to)));
  }

  /** Whether a path that the game holds can still be walked. */
  isWalkable(points: readonly Cell[]): boolean {
    return succeeded(
      calls.pf_grid_walkable(this.enter(), putAll(c.pf_cell, points), points.length),
    );
  }

  /** Applies a layer to this query's calls, until it is set to null. */
  setLayer(layer: CostLayer | null): void {
    this.#grid.enter();
    must(calls.pf_query_set_layer(this.address, putLayer(this.#grid, layer)));
    this.borrowed = layer;
  }

  /** @internal */
  override enter(): number {
    const query = super.enter();
    if (this.#goalSet?.disposed) {
      // A search from off the map fails at once, and ends the one that would read the set.
      const outside = { x: this.#grid.origin.x - 1, y: 0 };
      calls.pf_grid_begin(query, pass(outside), pass(outside), 0);
      this.#goalSet = undefined;
    }
    return query;
  }

  #aim(start: Cell, goal: Goal, options?: PathOptions): [number, number, number, number] {
    const query = this.enter();
    const from = pass(start);
    const aim = putGoal(this.#grid, goal, (cells) => {
      const list = new CellList(allocate(cells.length * c.pf_cell.size), calls.free, this);
      putAll(c.pf_cell, cells, list.address);
      this.#goalCells?.dispose();
      this.#goalCells = list;
      return list.address;
    });
    this.#goalSet = 'anyOf' in goal && goal.anyOf instanceof TargetSet ? goal.anyOf : undefined;
    return [query, from, aim, toFlags(options)];
  }

  #searchTo(start: Cell, goal: Goal, options?: PathOptions): PathCall {
    const aim = this.#aim(start, goal, options);
    return (points, capacity, path) => calls.pf_grid_path_to(...aim, points, capacity, path, 0);
  }
}
