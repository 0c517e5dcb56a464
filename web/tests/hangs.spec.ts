import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';

import { Account } from './support/contest';
import { test } from './support/fixtures';
import { repository } from './support/program';
import { FaultyProxy } from './support/proxy';
import { alternate, BLACK_WINS, link, meet, status } from './support/site';

const CUT_OFF = /WebSocket connection to .* failed|net::ERR_/;

function socketsDropped(proxy: FaultyProxy): number {
  return proxy.dropped.filter((line) => line.startsWith('GET /ws')).length;
}

test('the site gives up a connection that hangs, and the game goes on', async ({ visit, server, expectedErrors }) => {
  expectedErrors.push(CUT_OFF);
  const proxy = await FaultyProxy.before(server);
  const table = await meet(await visit(), await visit(), 'Gomoku');
  await alternate(table, BLACK_WINS.slice(0, 4));

  proxy.hang();
  await expect.poll(() => socketsDropped(proxy)).toBeGreaterThanOrEqual(2);
  proxy.recover();
  for (const page of table) await expect(page.getByRole('img', { name: 'Connected' })).toBeVisible();
  await alternate(table, BLACK_WINS.slice(4));
  await expect(status(table[0])).toContainText('You win!');
});

test('a page asks again for data when its request hangs', async ({ visit, server, expectedErrors }) => {
  expectedErrors.push(CUT_OFF);
  const proxy = await FaultyProxy.before(server);
  const page = await visit('/user/account/settings/');
  await page.waitForLoadState('networkidle');

  proxy.hang();
  await link(page, 'Games').click();
  await expect.poll(() => proxy.dropped.join()).toContain('GET /api/records');
  proxy.recover();
  await expect(page.getByText('Loading…')).toHaveCount(0);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test("a tournament's page follows it again after a request that hangs", async ({ visit, server, expectedErrors }) => {
  expectedErrors.push(CUT_OFF);
  const id = await (await Account.register(server, 'Ada')).organise();
  const page = await visit();
  await page.route(/\?after=/, (route) => route.abort(), { times: 1 });
  await page.goto(`/tournament/${id}`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Class 4b');

  await page.route(`/api/tournaments/${id}`, () => undefined, { times: 1 });
  await expect(page.getByRole('alert')).toContainText('cannot be reached');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('docs/client.html gives up a connection that hangs', async ({ visit, server, expectedErrors }) => {
  expectedErrors.push(CUT_OFF);
  const proxy = await FaultyProxy.before(server);
  const address = `${pathToFileURL(join(repository, 'docs/client.html'))}?server=${server.address}`;
  const [one, another] = [await visit(address), await visit(address)];
  await expect(status(one)).toHaveText(/move/);
  const [x, o] = (await status(one).textContent()) === 'Your move' ? [one, another] : [another, one];

  proxy.hang();
  await expect.poll(() => socketsDropped(proxy)).toBeGreaterThanOrEqual(2);
  await expect(status(x)).toHaveText('Reconnecting…');
  proxy.recover();
  await expect(status(x)).toHaveText('Your move');
  await x.getByRole('button').first().click();
  await expect(status(o)).toHaveText('Your move');
});
