import type { Cell } from 'pf-pathfinding';
import { hash } from './generate.js';
import type { Order, Plan, Planner } from './planner.js';

const UNIT_COUNT = 1000;
/** How often a unit's place is drawn again, when it could not reach the goal from there. */
const PLACING_TRIES = 20;

/** The units, which walk the paths of the latest plan. */
export class Crowd {
  readonly units = Array.from({ length: UNIT_COUNT }, () => ({
    x: 0,
    y: 0,
    /** How many steps of its path it has taken. */
    progress: 0,
    placed: false,
  }));
  #draws = 0;

  constructor(readonly planner: Planner) {}

  /** Sends each unit from where it is. Those that had arrived start again from anywhere. */
  order(target: Cell): Order {
    const { level, query } = this.planner;
    const goal = level.openCellNear(target);
    query.use('auto');
    const starts = this.units.map((unit) => {
      let start = { x: Math.round(unit.x), y: Math.round(unit.y) };
      for (let tries = 0; !unit.placed && tries < PLACING_TRIES; tries++) {
        const x = Math.floor(hash(this.#draws, 0, 1) * level.width);
        start = { x, y: Math.floor(hash(this.#draws++, 1, 1) * level.height) };
        unit.placed = query.isReachable(start, goal);
      }
      return level.openCellNear(start);
    });
    return { starts, goal };
  }

  /** Puts every unit where the order found it. */
  restart({ starts }: Order): void {
    this.units.forEach((unit, i) => Object.assign(unit, starts[i], { progress: 0, placed: true }));
  }

  walk({ paths }: Plan, seconds: number): void {
    const { level } = this.planner;
    const stepsOnGrass = (seconds * level.width) / 16;
    paths.forEach((path, i) => {
      const unit = this.units[i];
      const last = path.length / 2 - 1;
      if (last === 0) return;
      const here = 2 * Math.floor(unit.progress);
      const cost = level.costAt({ x: path[here], y: path[here + 1] });
      unit.progress = Math.min(unit.progress + stepsOnGrass / cost, last);
      const step = Math.min(Math.floor(unit.progress), last - 1);
      const along = unit.progress - step;
      unit.x = path[2 * step] * (1 - along) + path[2 * step + 2] * along;
      unit.y = path[2 * step + 1] * (1 - along) + path[2 * step + 3] * along;
      unit.placed = unit.progress < last;
    });
  }
}
