// The controls and the figures beside the map.
import { generators } from './generate.js';
import { type Choice, methods, type Plan } from './planner.js';
import { Tile, tileKinds } from './tiles.js';

export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${id}`);
}

const brushes = ['wall', 'grass', 'road', 'scrub', 'marsh'] as const;

function addChoice(group: string, value: string, html: string): void {
  const list = element(group, HTMLFieldSetElement);
  const checked = list.querySelector('input') ? '' : 'checked';
  const input = `<input type="radio" name="${group}" value="${value}" ${checked}>`;
  list.insertAdjacentHTML('beforeend', `<label>${input}${html}</label>`);
}

function chosen(group: string): string {
  return document.querySelector<HTMLInputElement>(`[name=${group}]:checked`)?.value ?? '';
}

export function buildPanel(): void {
  for (const kind in generators) element('kind', HTMLSelectElement).add(new Option(kind));
  addChoice('tools', 'send', 'Send units');
  for (const name of brushes) {
    const { cost, colour } = tileKinds[Tile[name]];
    const price = name === 'wall' ? '' : `<small>×${cost}</small>`;
    const title = name[0].toUpperCase() + name.slice(1);
    addChoice('tools', name, `${title} ${price}<i style="background: rgb(${colour.join()})"></i>`);
  }
  for (const [name, about] of Object.entries(methods)) {
    addChoice(
      'methods',
      name,
      `<span>${name}<small>${about}</small></span><b id="time ${name}"></b>`,
    );
  }
}

export const chosenMethod = (): Choice => chosen('methods') as Choice;

/** The tile to paint with, unless the mouse sends units. */
export function chosenTile(): number | undefined {
  const name = brushes.find((brush) => brush === chosen('tools'));
  return name && Tile[name];
}

const rounded = (value: number): string =>
  value.toLocaleString('en', { maximumSignificantDigits: 3 });

export function showMessage(text: string): void {
  element('result', HTMLOutputElement).value = text;
}

export function clearTimes(): void {
  for (const name in methods) element(`time ${name}`, HTMLElement).textContent = '';
}

export function showPlan({ order, method, paths, reached, totalCost, milliseconds }: Plan): void {
  const time = `${rounded(milliseconds)} ms`;
  const each = rounded((1000 * milliseconds) / paths.length);
  const stranded = paths.length - reached;
  showMessage(
    `${reached.toLocaleString('en')} paths in ${time}\n${each} µs for each unit\n` +
      (reached > 0 ? `A path costs ${(totalCost / reached).toFixed(2)} on average. ` : '') +
      (stranded > 0 ? `${stranded.toLocaleString('en')} cannot get there.` : ''),
  );
  if (paths.length === order.starts.length)
    element(`time ${method}`, HTMLElement).textContent = time;
}

export function showCommit(milliseconds: number): void {
  element('commit', HTMLElement).textContent =
    `The last edit took ${milliseconds.toFixed(1)} ms to apply.`;
}
