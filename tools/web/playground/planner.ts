import { type Cell, Direction, type FlowField, type GridQuery } from 'pf-pathfinding';
import type { Level } from './level.js';

export const methods = {
  auto: 'Exact; the default',
  hpa: 'Near the best path',
  'flow field': 'Exact; one search for all',
  astar: 'Exact; the textbook way',
} as const;
export type Choice = keyof typeof methods;

/** Where the units stood, and where they were sent. */
export interface Order {
  starts: Cell[];
  goal: Cell;
}

/** The paths for an order. A slow method fills it over several frames. */
export interface Plan {
  order: Order;
  method: Choice;
  /** Every cell of each, as x, y, x, y. A unit that cannot get there has only its start. */
  paths: Int32Array[];
  reached: number;
  totalCost: number;
  milliseconds: number;
}

const FRAME_BUDGET_MS = 24;
const EVERY_CELL = { steps: true };
const STEPS: Cell[] = [];
for (const [name, direction] of Object.entries(Direction)) {
  const along = (forth: string, back: string): number =>
    +name.includes(forth) - +name.includes(back);
  STEPS[direction] = { x: along('east', 'west'), y: along('south', 'north') };
}

export class Planner {
  readonly query: GridQuery;
  readonly #field: FlowField;
  readonly #directions: Uint8Array;
  /** Room for the longest path. */
  readonly #cells: Int32Array;

  constructor(readonly level: Level) {
    this.query = level.world.createQuery({ otherMethods: ['hpa', 'astar'] });
    this.#field = level.world.createFlowField();
    this.#directions = new Uint8Array(level.tiles.length);
    this.#cells = new Int32Array(2 * level.tiles.length);
  }

  /** Adds as many paths as a frame has time for. */
  advance(plan: Plan): void {
    const { order, method, paths } = plan;
    const started = performance.now();
    if (method !== 'flow field') this.query.use(method);
    else if (paths.length === 0) {
      this.#field.compute([order.goal]);
      this.#field.directions(this.#directions);
    }
    do {
      const start = order.starts[paths.length];
      const { cost, count } =
        method === 'flow field'
          ? this.#followField(start)
          : this.query.findPathInto(start, order.goal, this.#cells, EVERY_CELL);
      paths.push(count > 0 ? this.#cells.slice(0, 2 * count) : Int32Array.of(start.x, start.y));
      if (count > 0) plan.reached++;
      if (count > 0) plan.totalCost += cost;
    } while (paths.length < order.starts.length && performance.now() - started < FRAME_BUDGET_MS);
    plan.milliseconds += performance.now() - started;
  }

  #followField(start: Cell): { cost: number; count: number } {
    const first = this.#field.at(start);
    if (!first) return { cost: Infinity, count: 0 };
    let { x, y } = start;
    for (let count = 1; ; count++) {
      this.#cells[2 * count - 2] = x;
      this.#cells[2 * count - 1] = y;
      const direction = this.#directions[y * this.level.width + x];
      if (direction === Direction['at-goal']) return { cost: first.cost, count };
      x += STEPS[direction].x;
      y += STEPS[direction].y;
    }
  }
}
