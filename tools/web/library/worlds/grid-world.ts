import type { Grid } from '../maps/grid.js';
import * as check from '../native/check.js';
import * as c from '../native/declarations.js';
import { must } from '../native/errors.js';
import { arrayAt, calls, getAll, put, reserve } from '../native/module.js';
import { created, listed } from '../native/resource.js';
import { BLOCKED, type Cell, type Rectangle, toRectangle, toTerrain } from '../points.js';
import { FlowField } from '../queries/flow-field.js';
import { GridQuery } from '../queries/grid-query.js';
import type { QueryOptions } from '../queries/query.js';
import { type Link, World } from './world.js';

/** What lies on the side that two cells share. */
export type Edge = keyof typeof c.pf_edge;

/** @internal */
export function toGridLink({ from, to, cost, oneWay }: Link<Cell>): c.pf_grid_link {
  return { from, to, cost, one_way: oneWay ? 1 : 0 };
}

const pass = (cells: Rectangle): number => put(c.pf_rectangle, toRectangle(cells));
const areaOf = ({ width = 1, height = 1 }: Rectangle): number =>
  check.unsigned(width, 'width') * check.unsigned(height, 'height');

/** An edit is for every agent, unless it names one. */
export class GridWorld extends World<Grid> {
  createQuery(options: QueryOptions = {}): GridQuery {
    return new GridQuery(this.map, this, options);
  }

  createSnapshot(): GridWorld {
    return new GridWorld(this.map, {}, this);
  }

  createFlowField(agent?: string): FlowField {
    return new FlowField(this.map, this, agent);
  }

  /** Closes the cells with BLOCKED, or opens them at any other cost. */
  setCells(cells: Rectangle, cost: number, agent?: string): void {
    must(calls.pf_world_set_cells(this.enter(), pass(cells), toTerrain(cost), this.#edited(agent)));
  }

  /** Likewise, with a cost for each cell, row by row. */
  stampCells(cells: Rectangle, costs: ArrayLike<number>, agent?: string): void {
    const world = this.enter();
    check.length(costs, areaOf(cells), 'costs');
    const terrain = reserve(costs.length * Uint16Array.BYTES_PER_ELEMENT);
    const values = arrayAt(Uint16Array, terrain, costs.length);
    for (let i = 0; i < values.length; i++) values[i] = toTerrain(costs[i]);
    must(calls.pf_world_stamp_cells(world, pass(cells), terrain, this.#edited(agent)));
  }

  /** Gives the cells back what they have in the map. */
  restoreCells(cells: Rectangle, agent?: string): void {
    must(calls.pf_world_restore_agent_cells(this.enter(), pass(cells), this.#edited(agent)));
  }

  /** Puts up, opens or takes down a thin wall or a door between two cells. */
  setEdge(from: Cell, to: Cell, edge: Edge, agent?: string): void {
    const world = this.enter();
    const sides = [put(c.pf_cell, from), put(c.pf_cell, to)] as const;
    const kind = check.member(c.pf_edge, edge, 'edge');
    must(calls.pf_world_set_edge(world, ...sides, kind, this.#edited(agent)));
  }

  /** Returns the link's number. */
  addLink(link: Link<Cell>): number {
    const world = this.enter();
    const native = put(c.pf_grid_link, toGridLink(link));
    return created((id) => calls.pf_world_add_grid_link(world, native, id));
  }

  removeLink(link: number): void {
    must(calls.pf_world_remove_grid_link(this.enter(), check.unsigned(link, 'link')));
  }

  /** The cells' costs as last committed, row by row. */
  getCells(cells: Rectangle, agent?: string): Float64Array {
    const world = this.enter();
    const terrain = reserve(areaOf(cells) * Uint16Array.BYTES_PER_ELEMENT);
    must(calls.pf_world_get_cells(world, pass(cells), terrain, this.map.agentNumber(agent)));
    const costs = new Float64Array(arrayAt(Uint16Array, terrain, areaOf(cells)));
    for (let i = 0; i < costs.length; i++) {
      costs[i] = costs[i] === c.PF_TERRAIN_BLOCKED ? BLOCKED : costs[i] / c.PF_TERRAIN_PLAIN;
    }
    return costs;
  }

  /** Where the grid has changed since `commitCount` had this value. */
  changesSince(commitCount: number, agent?: string): Required<Rectangle>[] {
    const since = check.wide(commitCount, 'commitCount');
    const list = calls.pf_world_list_changes.bind(
      null,
      this.enter(),
      this.map.agentNumber(agent),
      since,
    );
    const changes = getAll(c.pf_rectangle, ...listed(c.pf_rectangle.size, list));
    return changes.map(({ corner: { x, y }, width, height }) => ({ x, y, width, height }));
  }

  #edited(agent?: string): number {
    return this.map.agentNumber(agent, c.PF_EVERY_AGENT);
  }
}
