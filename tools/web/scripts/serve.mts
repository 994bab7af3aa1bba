// serve FOLDER PORT: serves static files to this machine alone, and prints their address.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

const [folder, port] = process.argv.slice(2);
const types: Record<string, string | undefined> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.wasm': 'application/wasm',
};

const server = createServer((request, response) => {
  // As a URL's path, it cannot climb out of the folder.
  const { pathname } = new URL(`http://localhost/${request.url?.slice(1)}`);
  const file = join(folder, pathname === '/' ? 'index.html' : pathname);
  readFile(file).then(
    (bytes) =>
      response.writeHead(200, { 'content-type': types[extname(file)] ?? 'text/plain' }).end(bytes),
    () => response.writeHead(404).end(),
  );
});
server.listen(Number(port), '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
});
