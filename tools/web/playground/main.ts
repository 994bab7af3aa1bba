import { type Cell, init } from 'pf-pathfinding';
import { Crowd } from './crowd.js';
import { Level } from './level.js';
import * as panel from './panel.js';
import { type Order, type Plan, Planner } from './planner.js';
import { View } from './view.js';

const kind = panel.element('kind', HTMLSelectElement);
const size = panel.element('size', HTMLSelectElement);
const brush = panel.element('brush', HTMLInputElement);
const showPaths = panel.element('paths', HTMLInputElement);
const view = new View(panel.element('map', HTMLCanvasElement));

let seed = 1;
let level: Level | undefined;
let crowd: Crowd;
let plan: Plan;
/** What the mouse has asked for since the last frame. */
let target: Cell | undefined;
let painted = false;
let groundIsStale = true;

function startPlan(order: Order): void {
  const method = panel.chosenMethod();
  plan = { order, method, paths: [], reached: 0, totalCost: 0, milliseconds: 0 };
  crowd.restart(order);
}

function send(goal: Cell): void {
  panel.clearTimes();
  startPlan(crowd.order(goal));
}

function generate(): void {
  level?.world.map.dispose();
  level = new Level(kind.value, Number(size.value), 16 * seed);
  crowd = new Crowd(new Planner(level));
  send({ x: level.width >> 1, y: level.height >> 1 });
}

/** Paints the whole line, since a fast mouse skips cells. */
function stroke(from: Cell, to: Cell, tile: number): void {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
  for (let step = 0; step <= steps; step++) {
    const x = Math.round(from.x + ((to.x - from.x) * step) / steps);
    const y = Math.round(from.y + ((to.y - from.y) * step) / steps);
    crowd.planner.level.paint({ x, y }, brush.valueAsNumber, tile);
  }
  painted = true;
}

let lastCell: Cell;
function followPointer(event: PointerEvent): void {
  if (event.type === 'pointerdown' && event.button === 0)
    view.canvas.setPointerCapture(event.pointerId);
  if (!view.canvas.hasPointerCapture(event.pointerId)) return;
  const cell = view.cellUnder(event, crowd.planner.level);
  const tile = panel.chosenTile();
  if (tile === undefined) target = cell;
  else stroke(event.type === 'pointerdown' ? cell : lastCell, cell, tile);
  lastCell = cell;
}

let lastFrame = 0;
function frame(now: number): void {
  const { planner } = crowd;
  if (painted) {
    const started = performance.now();
    planner.level.world.commit();
    panel.showCommit(performance.now() - started);
  }
  if (painted || target) send(target ?? plan.order.goal);
  [painted, target] = [false, undefined];

  if (plan.paths.length < plan.order.starts.length) {
    planner.advance(plan);
    panel.showPlan(plan);
    groundIsStale = true;
  }
  if (groundIsStale) view.paintGround(planner.level, showPaths.checked ? plan.paths : []);
  groundIsStale = false;
  crowd.walk(plan, Math.min((now - lastFrame) / 1000, 0.1));
  view.draw(crowd, plan);
  lastFrame = now;
  requestAnimationFrame(frame);
}

addEventListener('error', ({ message }) => panel.showMessage(`Something went wrong\n${message}`));
panel.buildPanel();
await init();
generate();
kind.onchange = size.onchange = generate;
panel.element('generate', HTMLButtonElement).onclick = () => {
  seed++;
  generate();
};
// The same order again, so that the methods' times can be compared.
panel.element('methods', HTMLFieldSetElement).onchange = () => startPlan(plan.order);
showPaths.onchange = () => (groundIsStale = true);
view.canvas.onpointerdown = view.canvas.onpointermove = followPointer;
requestAnimationFrame(frame);
