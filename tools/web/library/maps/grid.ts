import * as check from '../native/check.js';
import * as c from '../native/declarations.js';
import { namesOf } from '../native/errors.js';
import { type Bytes, calls, enter, put, putAll, putBytes, putText } from '../native/module.js';
import { created } from '../native/resource.js';
import { type Cell, toTerrain } from '../points.js';
import { FlowField } from '../queries/flow-field.js';
import { TargetSet } from '../queries/goals.js';
import { GridQuery } from '../queries/grid-query.js';
import type { QueryOptions } from '../queries/query.js';
import { GridWorld, toGridLink } from '../worlds/grid-world.js';
import type { Link, WorldOptions } from '../worlds/world.js';
import { CostLayer } from './cost-layer.js';
import { BaseMap, openArtifact } from './map.js';

export type Moves = keyof typeof c.pf_moves;

/** What each tile costs to cross, such as `{ 1: 1, 2: 0.5 }`. A tile that is left out is blocked. */
export type Terrain = Readonly<Record<number, number>>;

export interface GridAgent {
  name: string;
  /** In cells on a side, from its top left one. */
  size?: number;
  /** In place of the grid's. */
  terrain?: Terrain;
}

export interface GridOptions {
  /** By default 'eight', which cuts no corners. */
  moves?: Moves;
  /** Without it, tile 0 is blocked and the rest cost 1. */
  terrain?: Terrain;
  /** Gives the map and its worlds the method 'hpa'. */
  hpa?: boolean;
  agents?: readonly GridAgent[];
  links?: readonly Link<Cell>[];
}

function checkTile(tile: number): number {
  if ((tile & 0xff) === tile) return tile;
  throw new RangeError(`a tile must be a whole number from 0 to 255, but is ${tile}`);
}

function toBytes(tiles: ArrayLike<number>): Uint8Array {
  const bytes = new Uint8Array(tiles.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = checkTile(tiles[i]);
  return bytes;
}

function putTerrain(terrain: Terrain | undefined): number {
  if (!terrain) return 0;
  const table = new Uint16Array(256);
  for (const [tile, cost] of Object.entries(terrain)) table[checkTile(+tile)] = toTerrain(cost);
  return putBytes(table)[0];
}

export class Grid extends BaseMap {
  readonly width: number = this.info.width;
  readonly height: number = this.info.height;
  /** The top left cell. */
  readonly origin: Readonly<Cell> = this.info.origin;
  readonly moves: Moves = namesOf(c.pf_moves)[this.info.moves];

  /** Opens a copy of a .pfa file's bytes. */
  static open(bytes: Bytes): Grid {
    return new Grid(openArtifact(bytes, 'grid'));
  }

  /** Makes a grid from a copy of the game's tiles, which go row by row and from 0 to 255. */
  static create(
    tiles: ArrayLike<number>,
    width: number,
    height: number,
    options: GridOptions = {},
  ): Grid {
    enter();
    check.length(tiles, check.signed(width, 'width') * check.signed(height, 'height'), 'tiles');
    const [bytes] = putBytes(tiles instanceof Uint8Array ? tiles : toBytes(tiles));
    const settings = put(c.pf_grid_options, {
      ...c.pf_grid_options.zero,
      moves: check.member(c.pf_moves, options.moves ?? 'eight', 'moves'),
      terrain: putTerrain(options.terrain),
      hpa: options.hpa ? 1 : 0,
    });
    const agents = (options.agents ?? []).map(({ name, size = 1, terrain }) => ({
      ...c.pf_grid_agent.zero,
      name: putText(name),
      size,
      terrain: putTerrain(terrain),
    }));
    const links = (options.links ?? []).map(toGridLink);
    const lists = [
      putAll(c.pf_grid_agent, agents),
      agents.length,
      putAll(c.pf_grid_link, links),
      links.length,
    ] as const;
    return new Grid(
      created((map) =>
        calls.pf_map_create_grid_with(bytes, width, height, settings, ...lists, map),
      ),
    );
  }

  createQuery(options: QueryOptions = {}): GridQuery {
    return new GridQuery(this, undefined, options);
  }

  createFlowField(agent?: string): FlowField {
    return new FlowField(this, undefined, agent);
  }

  createWorld(options?: WorldOptions): GridWorld {
    return new GridWorld(this, options);
  }

  createTargetSet(): TargetSet {
    return new TargetSet(this);
  }

  createCostLayer(): CostLayer {
    return new CostLayer(this);
  }
}
