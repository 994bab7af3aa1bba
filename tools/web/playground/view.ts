import type { Cell } from 'pf-pathfinding';
import type { Crowd } from './crowd.js';
import type { Level } from './level.js';
import type { Plan } from './planner.js';
import { tileKinds } from './tiles.js';

function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext('2d');
  if (!context) throw new Error('this browser cannot draw on a canvas');
  return context;
}

const PATH_COLOUR = [255, 214, 102];

/** Draws the ground and the paths as a pixel for each cell, and the units over them. */
export class View {
  readonly #ground = document.createElement('canvas');

  constructor(readonly canvas: HTMLCanvasElement) {}

  cellUnder(event: PointerEvent, level: Level): Cell {
    const box = this.canvas.getBoundingClientRect();
    return {
      x: Math.floor(((event.clientX - box.left) / box.width) * level.width),
      y: Math.floor(((event.clientY - box.top) / box.height) * level.height),
    };
  }

  /** The more paths cross a cell, the brighter it is. */
  paintGround({ width, height, tiles }: Level, paths: Int32Array[]): void {
    const traffic = new Uint16Array(tiles.length);
    for (const path of paths) {
      for (let at = 0; at < path.length; at += 2) traffic[path[at + 1] * width + path[at]]++;
    }
    const image = new ImageData(width, height);
    image.data.fill(255);
    for (let cell = 0; cell < tiles.length; cell++) {
      const { colour } = tileKinds[tiles[cell]];
      const share = traffic[cell] === 0 ? 0 : Math.min(0.2 + 0.14 * Math.log2(traffic[cell]), 1);
      for (let channel = 0; channel < 3; channel++) {
        image.data[4 * cell + channel] =
          colour[channel] * (1 - share) + PATH_COLOUR[channel] * share;
      }
    }
    Object.assign(this.#ground, { width, height });
    contextOf(this.#ground).putImageData(image, 0, 0);
  }

  draw(crowd: Crowd, { order }: Plan): void {
    const { canvas } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    if (canvas.width !== width) Object.assign(canvas, { width, height: (width * 3) / 4 });
    const context = contextOf(canvas);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#ground, 0, 0, canvas.width, canvas.height);

    const scale = width / this.#ground.width;
    const dots = (cells: Cell[], radius: number, fill: string, outline: string): void => {
      context.beginPath();
      for (const { x, y } of cells) {
        context.moveTo((x + 0.5) * scale + radius, (y + 0.5) * scale);
        context.arc((x + 0.5) * scale, (y + 0.5) * scale, radius, 0, 2 * Math.PI);
      }
      Object.assign(context, { fillStyle: fill, strokeStyle: outline, lineWidth: radius * 0.7 });
      context.stroke();
      context.fill();
    };
    dots(crowd.units, 2 * devicePixelRatio, '#ffffff', '#14181d');
    dots([order.goal], 7 * devicePixelRatio, '#ff4d4d', '#ffffff');
  }
}
