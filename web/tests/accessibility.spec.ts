import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

import {
  Account,
  editor,
  FIRST_FREE,
  FRAGILE,
  freezeLadder,
  ladderRows,
  markedLine,
  standings,
} from './support/contest';
import { PHONE, test } from './support/fixtures';
import { EXAMPLES, playCells, sitDown, step, TRIALS } from './support/gameFiles';
import {
  alternate,
  button,
  cell,
  choose,
  invite,
  link,
  openText,
  playRated,
  review,
  roomOf,
  say,
  status,
  UNBLOCKED_FOUR,
} from './support/site';

const LONGEST_NAME = 'W'.repeat(32);
const WIDE = { width: 1280, height: 800 };

/** Checks the page as it stands: wide and light, then narrow and dark. */
async function audit(page: Page): Promise<void> {
  await expect(page.getByRole('heading', { level: 1 })).toBeAttached();
  await expect(page.getByText('Loading…')).toHaveCount(0);
  for (const [colorScheme, viewport] of [
    ['light', WIDE],
    ['dark', PHONE.viewport],
  ] as const) {
    const where = `${page.url()}, ${colorScheme}, ${viewport.width} px`;
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize(viewport);
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), where).toBe(viewport.width);
    await page.waitForFunction(() => !document.getAnimations().some((it) => it instanceof CSSTransition));

    // The site has no frames, and this mode does not open a second page to join their results.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    const findings = serious.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html} ${it.failureSummary}`));
    expect.soft(findings, where).toEqual([]);
  }
}

test.describe('no serious axe finding and no sideways scrolling', () => {
  test('around challenges, blocks and reports', async ({ visit, server }) => {
    const bo = await (await Account.register(server, LONGEST_NAME)).open(await visit(), '/pk/');
    const page = await visit(`/user/${LONGEST_NAME}`);
    await link(page, 'Challenge').click();
    await audit(page);
    await button(page, 'Send the challenge').click();
    await expect(button(bo, 'Accept')).toBeVisible();
    await audit(bo);
    await audit(page);
    await button(bo, 'Accept').click();
    await button(page, 'Block or report').click();
    await button(page, `Block ${LONGEST_NAME}`).click();
    await audit(page);
    await button(page, `Report ${LONGEST_NAME}`).click();
    await audit(page);
  });

  test('in the lobby and on the forms', async ({ visit }) => {
    const page = await visit();
    await button(page, 'More options').click();
    await audit(page);
    await button(page, 'Find an opponent').click();
    await expect(page.getByText('1 waiting')).toBeVisible();
    await audit(page);
    for (const path of ['/user/account/register/', '/user/account/login/', '/user/account/settings/', '/404/']) {
      await page.goto(path);
      await audit(page);
    }
  });

  test('in a gomoku room', async ({ visit }) => {
    const host = await visit();
    const friend = await visit(await invite(host, 'Gomoku'));
    await audit(host);
    await audit(friend);
    await button(friend, 'Join the game').click();
    await alternate([host, friend], ['h8', 'h9']);
    await say(friend, LONGEST_NAME.repeat(4));
    await expect(host.getByRole('log')).not.toBeEmpty();
    await audit(host);
  });

  test('in an opening, and on the analysis board', async ({ visit }) => {
    const page = await visit('/analysis?game=renju&moves=hhaaihacjh(ae)(af)');
    await expect(page.getByText('Black has a forced win')).toBeVisible();
    await audit(page);
    await page.goto('/pk/');
    await choose(page, 'Swap2');
    const friend = await visit(await invite(page, 'Gomoku', 'You open'));
    await button(friend, 'Join the game').click();
    await expect(status(page)).toContainText('Your move');
    for (const name of ['h8', 'h9', 'j10']) await cell(page, name).click();
    await button(page, 'Confirm').click();
    await expect(status(friend)).toContainText('Pick the colour');
    await audit(friend);
  });

  test('in a snake room and its replay', async ({ visit }) => {
    const host = await visit();
    const friend = await visit(await invite(host, 'Wide snake duel'));
    await button(friend, 'Join the game').click();
    await expect(status(host)).toHaveText('Your move');
    await audit(host);
    await button(host, 'Left').click();
    await button(friend, 'Right').click();
    await link(host, 'Replay').click();
    await expect(host.getByRole('slider')).toBeVisible();
    await audit(host);
  });

  test.describe('with game files', () => {
    test.use({ gameFiles: { ...EXAMPLES, ...TRIALS } });

    test("in liar's dice and its replay", async ({ visit }) => {
      const [host, friend] = await sitDown(visit, "Liar's dice");
      await playCells(host, '2', 'x3');
      await step(friend, '2').click();
      await audit(friend);
      await step(friend, 'x4').click();
      await button(host, 'Resign').click();
      await button(host, 'Yes, resign').click();
      await link(host, 'Replay').click();
      await expect(host.getByRole('grid').first()).toBeVisible();
      await audit(host);
    });

    test('with every kind of part, and text that is too long', async ({ visit }) => {
      const [host] = await sitDown(visit, /^<img/);
      await expect(status(host)).toHaveText('Your move');
      await audit(host);
      await host.goto('/pk/');
      await expect(button(host, 'Find an opponent')).toBeVisible();
      await audit(host);
    });
  });

  test('when a file is opened and reviewed', async ({ visit, expectedErrors }) => {
    expectedErrors.push(/status of 400/);
    const page = await visit('/record/open');
    await openText(page, LONGEST_NAME);
    await expect(page.getByRole('alert')).toBeVisible();
    await audit(page);
    await openText(page, UNBLOCKED_FOUR);
    await review(page);
    await button(page, 'Previous mistake').click();
    await audit(page);
  });

  test('on the pages of My bots', async ({ visit, server }) => {
    const owner = await Account.register(server, LONGEST_NAME);
    const id = await owner.addBot(LONGEST_NAME, FRAGILE);
    const page = await owner.open(await visit(), '/user/mybots/');
    await audit(page);
    await link(page, 'New bot').click();
    await expect(button(page, 'Create the bot')).toBeVisible();
    await button(page, 'Menu').click();
    await audit(page);
    await page.goto(`/user/mybots/${id}`);
    await expect(editor(page)).toBeVisible();
    await button(page, 'Try').click();
    await expect(markedLine(page)).toBeVisible();
    await audit(page);
    await button(page, 'Delete the bot…').click();
    await audit(page);
  });

  test('on the ladder', async ({ visit, server }) => {
    const owner = await Account.register(server, LONGEST_NAME);
    const id = await owner.addBot(LONGEST_NAME, FRAGILE);
    await owner.send('PUT', `bots/${id}/ladder`);
    await owner.post(`bots/${id}/versions`, { language: 'javascript', code: `${FRAGILE} // Again.` });
    await freezeLadder(server);
    const page = await owner.open(await visit(), '/ladder/');
    await expect(ladderRows(page)).toHaveCount(5);
    await audit(page);
    await ladderRows(page).filter({ hasText: 'v2' }).getByRole('link').click();
    const lost = page.getByRole('link', { name: 'the bot crashed' }).first();
    await expect(lost).toBeVisible();
    await audit(page);
    await lost.click();
    await expect(page.getByRole('slider')).toBeVisible();
    await audit(page);
  });

  test('in a tournament of 30', async ({ visit, server }) => {
    test.slow();
    const organiser = await Account.register(server, LONGEST_NAME);
    const id = await organiser.organise({ title: 'W'.repeat(80), format: 'swiss', rounds: 2, share_source: true });
    for (const owner of [organiser, await Account.register(server, 'Ada'), await Account.register(server, 'Bo')]) {
      for (let bot = 0; bot < 10; bot++) await owner.enterBot(id, `${bot}${LONGEST_NAME.slice(1)}`, FIRST_FREE);
    }
    const page = await visit();
    for (const path of ['/tournament/', '/tournament/new', `/tournament/${id}`])
      await audit(await organiser.open(page, path));
    await button(page, 'Start the tournament').click();
    await expect(page.getByText('Finished', { exact: true })).toBeVisible({ timeout: 60_000 });
    await expect(standings(page)).toHaveCount(30);
    for (const view of ['Standings', 'Crosstable', 'Games']) {
      await link(page.getByRole('main'), view).click();
      await audit(page);
    }
  });

  test('after a rated game', async ({ visit }) => {
    const [page] = await playRated(await visit(), await visit(), [LONGEST_NAME, 'Ada']);
    await audit(page);
    const paths = [`/record/${roomOf(page)}`, '/record/', '/ranklist/?game=tictactoe', `/user/${LONGEST_NAME}`];
    for (const path of [...paths, '/user/account/settings/']) {
      await page.goto(path);
      await audit(page);
    }
  });
});
