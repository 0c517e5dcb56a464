/** Game files, and what a person does with their pictures. */

import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type BrowserContextOptions, expect, type Locator, type Page } from '@playwright/test';

import type { Games } from '../../src/protocol';
import { repository } from './program';
import type { Server } from './server';
import { button, invite, moveList, status, type Table } from './site';

function sourcesIn(folder: string): Record<string, string> {
  const names = readdirSync(join(repository, folder)).filter((name) => name.endsWith('.js'));
  return Object.fromEntries(
    names.map((it) => [basename(it, '.js'), readFileSync(join(repository, folder, it), 'utf8')]),
  );
}

export const EXAMPLES = sourcesIn('examples/games');
export const TRIALS = sourcesIn('web/tests/games');
/** Columns of Connect Four. */
export const RED_WINS = ['4', '5', '4', '5', '4', '5', '4'];

export const picture = (page: Page): Locator => page.getByRole('group', { name: 'The game' });
export const step = (page: Page, name: string): Locator => page.locator(`[data-move="${name}"]`).first();
export const clickable = (page: Page): Locator => page.getByRole('gridcell', { name: 'can be chosen' });

/** Waits until the server has the one game and has dropped the other. */
export async function untilOffered(server: Server, present: string, gone: string): Promise<void> {
  const offered = async () => ((await (await fetch(`${server.url}/api/games`)).json()) as Games).games;
  await expect
    .poll(async () => (await offered()).map(({ game }) => game).filter((game) => game === present || game === gone))
    .toEqual([present]);
}

/** Two new visitors begin a game. `second` describes the browser of the second seat. */
export async function sitDown(
  visit: (address?: string, options?: BrowserContextOptions) => Promise<Page>,
  game: string | RegExp,
  second?: BrowserContextOptions,
): Promise<Table> {
  const host = await visit();
  const friend = await visit(await invite(host, game), second);
  await button(friend, 'Join the game').click();
  await expect(status(host)).toHaveText('Your move');
  return [host, friend];
}

/** Waits for the player's turn, and clicks the cells that spell a move. */
export async function playCells(page: Page, ...steps: string[]): Promise<void> {
  // The page that led here may still be showing, with statuses of its own.
  await expect(status(page).filter({ hasText: /^Your move$/ })).toBeVisible();
  const turn = await moveList(page).count();
  for (const name of steps) await step(page, name).click();
  await expect(moveList(page).nth(turn).locator('bdi')).toHaveText(steps.join(''));
}
