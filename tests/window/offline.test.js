import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { add, emptyProject } from './support/projects.js';
import { becomes } from './support/wait.js';

test('the page can neither ask a server for anything nor leave for one', async (t) => {
  const asked = [];
  const server = createServer((request, response) => (asked.push(request.url), response.end()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const { page } = await emptyProject(t);

  await page.run((address) => {
    window.blocked = new Set();
    document.addEventListener('securitypolicyviolation', (it) => window.blocked.add(it.effectiveDirective));
    fetch(`${address}/fetch`).catch(() => {});
    for (const tag of ['img', 'script']) {
      document.head.append(Object.assign(document.createElement(tag), { src: `${address}/${tag}` }));
    }
  }, `http://127.0.0.1:${server.address().port}`);
  await becomes(() => page.run(() => window.blocked.size), 3);

  await page.run((port) => void (location.href = `http://127.0.0.1:${port}/leave`), server.address().port);
  await add(page, 'constant', 'still_here');
  assert.equal(await page.run(() => window.blocked.size), 3);
  assert.deepEqual(asked, []);
});
