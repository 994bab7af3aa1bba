import { Tile } from './tiles.js';

/** A number from 0 up to 1 that depends only on the arguments. */
export function hash(x: number, y: number, seed: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

const blend = (a: number, b: number, t: number): number => a + (b - a) * t * t * (3 - 2 * t);

/** Value noise, with features about `size` cells across. */
function noise(x: number, y: number, size: number, seed: number): number {
  const [column, row] = [Math.floor(x / size), Math.floor(y / size)];
  const along = (at: number): number =>
    blend(hash(column, at, seed), hash(column + 1, at, seed), x / size - column);
  return blend(along(row), along(row + 1), y / size - row);
}

const rough = (x: number, y: number, size: number, seed: number): number =>
  0.75 * noise(x, y, size, seed) + 0.25 * noise(x, y, size / 3, seed + 1);

function colony(x: number, y: number, seed: number): number {
  const nearRoad = (layer: number): boolean =>
    Math.abs(noise(x, y, 110, seed + layer) - 0.5) < 0.009;
  if (nearRoad(2) || nearRoad(3)) return Tile.road;
  if (rough(x, y, 30, seed) > 0.7) return Tile.wall;
  const wetness = rough(x, y, 40, seed + 4);
  if (wetness > 0.64) return wetness > 0.72 ? Tile.marsh : Tile.scrub;
  return hash(x, y, seed + 6) < rough(x, y, 26, seed + 7) - 0.52 ? Tile.tree : Tile.grass;
}

function caves(x: number, y: number, seed: number): number {
  const inTunnel = (layer: number): boolean => Math.abs(rough(x, y, 30, seed + layer) - 0.5) < 0.06;
  return inTunnel(0) || inTunnel(2) ? Tile.grass : Tile.wall;
}

/** Each room opens to the north or to the west, which joins them all, and a few open to both. */
function maze(x: number, y: number, seed: number): number {
  const [column, row] = [Math.floor(x / 8), Math.floor(y / 8)];
  const [west, north] = [x % 8 < 2, y % 8 < 2];
  if (west === north) return west ? Tile.wall : Tile.grass;
  if (west ? column === 0 : row === 0) return Tile.wall;
  const dice = hash(column, row, seed);
  const open = column === 0 || row === 0 || (west ? dice < 0.56 : dice > 0.44);
  return open ? Tile.grass : Tile.wall;
}

export const generators: Record<string, (x: number, y: number, seed: number) => number> = {
  Colony: colony,
  Caves: caves,
  Maze: maze,
  Empty: () => Tile.grass,
};
