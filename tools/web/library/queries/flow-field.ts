import { type CostLayer, putLayer } from '../maps/cost-layer.js';
import type { Grid } from '../maps/grid.js';
import * as check from '../native/check.js';
import * as c from '../native/declarations.js';
import { must, outcome, succeeded } from '../native/errors.js';
import { arrayAt, calls, get, put, putAll, reserve } from '../native/module.js';
import { created, Resource } from '../native/resource.js';
import { type Cell, type Rectangle, toRectangle } from '../points.js';

/** The numbers that `directions` gives, such as `Direction['south-east']`. */
export const Direction = c.pf_direction;

export interface FlowOptions {
  /** Cells that cost more than this stay unreached. */
  limit?: number;
  /** Measures from the goals and not towards them, as for a unit's movement range. */
  outward?: boolean;
}

export interface FlowStep {
  cost: number;
  /** At a goal, the goal. */
  next: Cell;
  /** The link that leads there, if one does. */
  link: number | null;
}

/** The cost and the next step from every cell to the nearest of some goals. */
export class FlowField extends Resource {
  readonly #grid: Grid;

  /** @internal */
  constructor(grid: Grid, world: Resource | undefined, agent?: string) {
    const map = grid.enter();
    const options = put(c.pf_flow_options, {
      ...c.pf_flow_options.zero,
      world: world?.address ?? 0,
      agent: grid.agentNumber(agent),
    });
    const flow = created((result) => calls.pf_flow_create(map, options, result));
    super(flow, calls.pf_flow_destroy, world ?? grid);
    this.#grid = grid;
  }

  compute(goals: readonly Cell[], options: FlowOptions = {}): void {
    must(calls.pf_flow_compute(...this.#aim(goals, options)));
  }

  /** The same in slices, which `advance` then works through. */
  begin(goals: readonly Cell[], options: FlowOptions = {}): void {
    outcome(calls.pf_flow_begin(...this.#aim(goals, options)));
  }

  /** Goes on with the field, or repairs it after a commit. True once it is complete. */
  advance(budget = Infinity): boolean {
    return succeeded(calls.pf_flow_advance(this.enter(), check.wide(budget, 'budget')));
  }

  /** Empties the field, and applies a layer, or null, to those that follow. */
  setLayer(layer: CostLayer | null): void {
    this.#grid.enter();
    must(calls.pf_flow_set_layer(this.address, putLayer(this.#grid, layer)));
    this.borrowed = layer;
  }

  /** Says that the layer has changed in these cells, so that `advance` repairs the field. */
  touch(cells: Rectangle): void {
    must(calls.pf_flow_touch(this.enter(), put(c.pf_rectangle, toRectangle(cells))));
  }

  /** Null for a cell that the field has not reached. */
  at(cell: Cell): FlowStep | null {
    const flow = this.enter();
    const step = reserve(c.pf_flow_step.size);
    if (!succeeded(calls.pf_flow_at(flow, put(c.pf_cell, cell), step))) return null;
    const { cost, next, link } = get(c.pf_flow_step, step);
    return { cost, next, link: link === c.PF_NO_LINK ? null : link };
  }

  /** Every cell's cost, or Infinity, row by row. */
  costs(into: Float64Array = new Float64Array(this.#cellCount)): Float64Array {
    const flow = this.enter();
    check.length(into, this.#cellCount, 'into');
    const costs = reserve(into.length * Float64Array.BYTES_PER_ELEMENT);
    must(calls.pf_flow_write(flow, costs, 0));
    into.set(arrayAt(Float64Array, costs, into.length));
    return into;
  }

  /** Every cell's Direction, row by row. */
  directions(into: Uint8Array = new Uint8Array(this.#cellCount)): Uint8Array {
    const flow = this.enter();
    check.length(into, this.#cellCount, 'into');
    const directions = reserve(into.length);
    must(calls.pf_flow_write(flow, 0, directions));
    into.set(arrayAt(Uint8Array, directions, into.length));
    return into;
  }

  get #cellCount(): number {
    return this.#grid.width * this.#grid.height;
  }

  #aim(goals: readonly Cell[], options: FlowOptions): Parameters<c.Calls['pf_flow_compute']> {
    const limit = check.real(options.limit ?? Infinity, 'limit');
    const flags = options.outward ? c.PF_FLOW_OUTWARD : 0;
    return [this.enter(), putAll(c.pf_cell, goals), goals.length, limit, flags];
  }
}
