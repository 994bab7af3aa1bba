import { BLOCKED, type Cell, Grid, type GridWorld, type Rectangle } from 'pf-pathfinding';
import { generators } from './generate.js';
import { terrain, tileKinds } from './tiles.js';

/** The game's own tiles, and the world that follows them. */
export class Level {
  readonly height: number;
  readonly tiles: Uint8Array;
  readonly world: GridWorld;

  constructor(
    kind: string,
    readonly width: number,
    seed: number,
  ) {
    this.height = (width * 3) / 4;
    this.tiles = new Uint8Array(width * this.height).map((_, at) =>
      generators[kind](at % width, Math.floor(at / width), seed),
    );
    this.world = Grid.create(this.tiles, width, this.height, { terrain, hpa: true }).createWorld();
  }

  costAt({ x, y }: Cell): number {
    const inside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return inside ? tileKinds[this.tiles[y * this.width + x]].cost : BLOCKED;
  }

  /** The cell, or an open one in the smallest square round it that has any. */
  openCellNear(cell: Cell): Cell {
    for (let ring = 0; ring < this.width; ring++) {
      for (let dy = -ring; dy <= ring; dy++) {
        for (let dx = -ring; dx <= ring; dx += Math.abs(dy) === ring ? 1 : 2 * ring) {
          const near = { x: cell.x + dx, y: cell.y + dy };
          if (this.costAt(near) !== BLOCKED) return near;
        }
      }
    }
    return cell;
  }

  /** Stages a square of tiles, as far as it lies on the map. */
  paint(centre: Cell, side: number, tile: number): void {
    const [left, top] = [centre.x - (side >> 1), centre.y - (side >> 1)];
    const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
    const width = Math.min(left + side, this.width) - x;
    const height = Math.min(top + side, this.height) - y;
    if (width <= 0 || height <= 0) return;
    const cells: Rectangle = { x, y, width, height };
    this.world.setCells(cells, tileKinds[tile].cost);
    for (let row = y; row < y + height; row++) {
      this.tiles.fill(tile, row * this.width + x, row * this.width + x + width);
    }
  }
}
