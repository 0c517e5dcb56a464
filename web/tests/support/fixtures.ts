import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect, type BrowserContext, type BrowserContextOptions, type Page } from '@playwright/test';

import { Server } from './server';

interface Fixtures {
  /** The sources of the server's game files, by id. */
  gameFiles: Record<string, string>;
  server: Server;
  /** Console errors that this test provokes. Any other fails it. */
  expectedErrors: RegExp[];
  /** Opens an address in a browser that has never seen the site. */
  visit(address?: string, options?: BrowserContextOptions): Promise<Page>;
}

export const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

export const test = base.extend<Fixtures>({
  gameFiles: [{}, { option: true }],

  server: async ({ gameFiles }, use) => {
    const server = new Server(mkdtempSync(join(tmpdir(), 'boardwire-')));
    for (const [id, source] of Object.entries(gameFiles)) server.saveGame(id, source);
    await server.start();
    await use(server);
    await server.kill();
    rmSync(server.folder, { recursive: true });
    expect(server.log).not.toContain('panicked');
  },

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  expectedErrors: ({}, use) => use([]),

  visit: async ({ browser, server, expectedErrors }, use) => {
    const contexts: BrowserContext[] = [];
    const faults: string[] = [];
    await use(async (address = '/', options = {}) => {
      const context = await browser.newContext({ baseURL: server.url, ...options });
      contexts.push(context);
      context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      context.on('weberror', (uncaught) => faults.push(String(uncaught.error().stack)));
      context.on('request', (request) => {
        const { host } = new URL(request.url());
        if (host && host !== server.address) faults.push(`a request to another host: ${request.url()}`);
      });
      const page = await context.newPage();
      await page.goto(address);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults.filter((fault) => !expectedErrors.some((pattern) => pattern.test(fault)))).toEqual([]);
  },
});
