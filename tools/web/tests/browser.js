import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';

/** Serves the folder, and opens it in the browser that CHROMIUM names until the test ends. */
export async function openPage(test, folder) {
  const script = new URL('../../../build/web/serve.mjs', import.meta.url).pathname;
  const server = spawn(process.execPath, [script, folder, '0']);
  test.after(() => server.kill());
  const [address] = await once(server.stdout, 'data');
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  test.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 744 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(String(address).trim());
  return { page, errors };
}
