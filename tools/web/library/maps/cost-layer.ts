import * as check from '../native/check.js';
import * as c from '../native/declarations.js';
import { PfError } from '../native/errors.js';
import { allocate, arrayAt, calls, put } from '../native/module.js';
import { Resource } from '../native/resource.js';
import { BLOCKED, type Rectangle } from '../points.js';
import type { Grid } from './grid.js';

function toExtra(cost: number): number {
  return cost === BLOCKED ? c.PF_LAYER_CLOSED : check.hundredths(cost, 0, c.PF_LAYER_CLOSED - 1);
}

/** Extra costs or closures, such as danger, for the queries and flow fields that are given it. */
export class CostLayer extends Resource {
  readonly #grid: Grid;

  /** @internal */
  constructor(grid: Grid) {
    grid.enter();
    super(allocate(2 * grid.width * grid.height), calls.free, grid);
    this.#grid = grid;
    this.#extra().fill(0);
  }

  #extra(): Uint16Array {
    return arrayAt(Uint16Array, this.address, this.#grid.width * this.#grid.height);
  }

  /** Sets what is added to these cells' terrain. BLOCKED closes them. It needs no commit. */
  setCells({ x, y, width = 1, height = 1 }: Rectangle, extraCost: number): void {
    const grid = this.#grid;
    const left = check.signed(x, 'x') - grid.origin.x;
    const top = check.signed(y, 'y') - grid.origin.y;
    const right = left + check.unsigned(width, 'width');
    const bottom = top + check.unsigned(height, 'height');
    if (left < 0 || top < 0 || right > grid.width || bottom > grid.height) {
      throw new PfError('out-of-bounds');
    }
    const extra = this.#extra();
    const value = toExtra(extraCost);
    for (let row = top; row < bottom; row++) {
      extra.fill(value, row * grid.width + left, row * grid.width + right);
    }
  }

  /** Likewise for every cell, row by row. */
  setAll(extraCosts: ArrayLike<number>): void {
    check.length(extraCosts, this.#extra().length, 'extraCosts');
    // Apart, so that a bad cost leaves the layer as it was.
    const extra = new Uint16Array(extraCosts.length);
    for (let i = 0; i < extra.length; i++) extra[i] = toExtra(extraCosts[i]);
    this.#extra().set(extra);
  }
}

/** @internal */
export function putLayer(grid: Grid, layer: CostLayer | null): number {
  if (!layer) return 0;
  return put(c.pf_cost_layer, { ...c.pf_cost_layer.zero, extra: grid.addressOfOwn(layer) });
}
