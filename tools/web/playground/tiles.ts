import { BLOCKED, type Terrain } from 'pf-pathfinding';

export const Tile = { wall: 0, grass: 1, road: 2, scrub: 3, marsh: 4, tree: 5 } as const;

/** By tile. */
export const tileKinds = [
  { cost: BLOCKED, colour: [32, 37, 44] },
  { cost: 1, colour: [104, 138, 88] },
  { cost: 0.5, colour: [146, 128, 110] },
  { cost: 2, colour: [88, 122, 104] },
  { cost: 4, colour: [62, 102, 128] },
  { cost: BLOCKED, colour: [44, 78, 52] },
] as const;

export const terrain: Terrain = tileKinds.map(({ cost }) => cost);
