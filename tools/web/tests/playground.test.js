import assert from 'node:assert/strict';
import test from 'node:test';
import { openPage } from './browser.js';

const build = new URL('../../../build/web/', import.meta.url).pathname;

test('the playground plans, compares methods and follows the brush', async (t) => {
  const { page, errors } = await openPage(t, `${build}site`);
  const choose = (value) => page.check(`input[value="${value}"]`);
  const planned = async (method) => {
    await page.evaluate(
      'new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))',
    );
    await page.locator(`[id="time ${method}"]`).getByText('ms').waitFor();
    return page.textContent('#result');
  };
  const costWith = async (method) => {
    await choose(method);
    return Number(/costs ([\d.]+) on/.exec(await planned(method))[1]);
  };
  const box = await page.locator('#map').boundingBox();
  const at = (x, y) => [box.x + x * box.width, box.y + y * box.height];
  const drag = async (first, ...rest) => {
    await page.mouse.move(...first);
    await page.mouse.down();
    for (const point of rest) await page.mouse.move(...point);
    await page.mouse.up();
  };

  assert.match(await planned('auto'), /^1,000 paths in/);
  await drag(at(0.62, 0.45));
  const best = await costWith('auto');
  assert.equal(await costWith('astar'), best);
  assert.equal(await costWith('flow field'), best);
  const near = await costWith('hpa');
  assert.ok(near >= best && near < 1.05 * best);
  await page.screenshot({ path: `${build}playground.png` });

  await choose('auto');
  for (const kind of ['Caves', 'Maze', 'Empty']) {
    await page.selectOption('#kind', kind);
    assert.match(await planned('auto'), /^(1,000|9\d\d) paths in/, kind);
  }

  await choose('wall');
  await drag(at(0.25, 0.01), at(0.25, -0.01), at(0.25, 1.01));
  assert.match(await planned('auto'), /\d\d\d cannot get there/);
  await choose('road');
  await drag(at(0.2, 0.5), at(0.3, 0.5));
  assert.match(await planned('auto'), /^1,000 paths in/);
  assert.deepEqual(errors, []);
});
