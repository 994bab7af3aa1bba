// bundled.js FOLDER TEXT: the page that a bundler wrote to the folder shows this text.
import test from 'node:test';
import { openPage } from './browser.js';

test('the bundled page runs', async (t) => {
  const { page } = await openPage(t, process.argv[2]);
  await page.getByText(process.argv[3]).waitFor();
});
