/** Playwright's own Firefox is a patched build, so Puppeteer drives the system's, by WebDriver BiDi. */

import { expect } from '@playwright/test';
import { launch, type Page } from 'puppeteer-core';

import { findBrowser } from './support/browsers';
import { test } from './support/fixtures';
import { BLACK_WINS, button, choose, place, say, seatOf, status } from './support/site';

/** What Puppeteer's profile leaves on. The test uses an address, so no name needs to be looked up. */
const NO_BACKGROUND_TRAFFIC = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'toolkit.telemetry.server': '',
};

function textOf(page: Page, selector: string): Promise<string> {
  return page.$$eval(selector, (found) => found.map((it) => it.textContent).join());
}

test('Firefox plays gomoku to its end, through a reload, and opens the replay', async ({ visit, server }) => {
  const browser = await launch({
    browser: 'firefox',
    executablePath: findBrowser('FIREFOX', ['firefox-esr', 'firefox']),
    extraPrefsFirefox: { ...NO_BACKGROUND_TRAFFIC, 'intl.accept_languages': 'en' },
    // A release build heeds `services.settings.server` only with this, which also forbids any other host.
    env: { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: '1' },
    defaultViewport: { width: 1280, height: 720 },
    timeout: 60_000,
  });
  try {
    const firefox = await browser.newPage();
    const faults: string[] = [];
    firefox.on('pageerror', (error) => faults.push(String(error)));
    await firefox.goto(server.url);
    await firefox.locator('button::-p-text(Find an opponent)').click();
    await expect.poll(() => textOf(firefox, 'h2')).toContain('Looking for an opponent');

    const opponent = await visit();
    await choose(opponent, 'Gomoku');
    await button(opponent, 'Find an opponent').click();
    const opponentsSeat = await seatOf(opponent);
    for (const [turn, name] of BLACK_WINS.entries()) {
      if (turn === 4) await firefox.reload();
      if (turn % 2 === opponentsSeat) {
        await place(opponent, name);
      } else {
        await expect.poll(() => textOf(firefox, '[role=status]')).toBe('Your move');
        await firefox.locator(`[data-cell=${name}]`).click();
      }
    }
    await expect.poll(() => textOf(firefox, '[role=status]')).toMatch(opponentsSeat === 0 ? /wins.*line/ : /You win!/);
    await expect(status(opponent)).toContainText('a line');
    await say(opponent, 'Good game');
    await expect.poll(() => textOf(firefox, '[role=log]')).toContain('Good game');

    await firefox.locator('a::-p-text(Replay)').click();
    await expect.poll(() => textOf(firefox, '.replay-controls')).toContain(`/ ${BLACK_WINS.length}`);
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
