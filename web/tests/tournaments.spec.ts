import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';

import { Account, FIRST_FREE, FRAGILE, newBot, save, standings, write } from './support/contest';
import { test } from './support/fixtures';
import { button, choose, link, register, status } from './support/site';

test('a student writes, tries and enters a bot, and sees the tournament finish', async ({ visit, server }) => {
  const organiser = await Account.register(server, 'Teacher');
  const teacher = await organiser.open(await visit(), '/tournament/');
  await link(teacher, 'New tournament').click();
  await teacher.getByLabel('Title').fill('Class <4b>');
  await choose(teacher, 'Tic-tac-toe', 'Double round robin', 'Only those with the link');
  await teacher.getByLabel('CPU a move').fill('1000');
  await teacher.getByLabel('Entrants share').check();
  await expect(status(teacher)).toHaveText(/^58 rounds, 870 games, (up|\d+) to \d+ minutes$/);
  await button(teacher, 'Create the tournament').click();
  const invitation = await teacher.getByLabel('Invitation link').inputValue();
  await organiser.enterBot(invitation.slice(invitation.lastIndexOf('/') + 1), 'Fragile', FRAGILE);

  const student = await visit('/tournament/');
  await expect(student.getByText('There are no tournaments yet.')).toBeVisible();
  await register(student, 'Ada');
  await newBot(student, 'Noughts', 'Tic-tac-toe');
  await write(student, FIRST_FREE);
  await button(student, 'Try').click();
  await expect(student.getByRole('list', { name: 'Log' })).toContainText('<b>turn</b>');
  await save(student, 2);
  await student.goto(invitation);
  await expect(student.getByText('the organiser, Teacher, can read its source')).toBeVisible();
  await button(student, 'Enter Noughts').click();

  await link(teacher, 'Source of Ada/Noughts').click();
  await expect(teacher.getByRole('textbox')).toContainText('<b>turn</b>');
  await link(teacher, 'Back to the tournament').click();
  await button(teacher, 'Start the tournament').click();

  await expect(status(student)).toHaveText('Ada/Noughts wins', { timeout: 60_000 });
  await expect(standings(student)).toHaveText([/Ada\/Noughts.*v2.*2 \/ 0 \/ 0/, /Teacher\/Fragile.*0 \/ 0 \/ 2/]);
  await expect(link(student, 'Source of Ada/Noughts')).toHaveCount(0);
  const [download] = await Promise.all([student.waitForEvent('download'), link(student, 'Standings CSV').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('Ada/Noughts');

  await link(student, 'Crosstable').click();
  await student.getByTitle('Ada/Noughts vs Teacher/Fragile').click();
  const games = student.getByRole('list', { name: 'Games' }).getByRole('link');
  await expect(games).toHaveText([/Round 1 · Teacher.Fragile forfeited/, /Round 2 · Teacher.Fragile forfeited/]);
  await games.first().click();
  await expect(student).toHaveURL(/\/record\//);
  await link(student, 'Tournament game').click();
  await expect(student.getByRole('heading', { level: 1 })).toHaveText('Class <4b>');
});

test('an estimate is shown as a range', async ({ visit, server }) => {
  const page = await (await Account.register(server, 'Teacher')).open(await visit(), '/tournament/new');
  const ranges = [
    [1, 20, 'under a minute'],
    [5, 600, 'up to 10 minutes'],
    [120, 720, '2 to 12 minutes'],
    [700, 720, 'about 12 minutes'],
    [5, 9000, 'up to 2.5 hours'],
    [300, 9000, '5 minutes to 2.5 hours'],
    [7200, 10_800, '2 to 3 hours'],
    [10_700, 10_800, 'about 3 hours'],
  ] as const;
  for (const [index, [least_seconds, seconds, label]] of ranges.entries()) {
    await page.route(/estimate/, (route) => route.fulfill({ json: { rounds: 1, games: 2, least_seconds, seconds } }));
    await page.getByLabel('Other entrants expected').fill(`${index + 1}`);
    await expect(status(page)).toHaveText(`1 round, 2 games, ${label}`);
  }
});

test('a person is taken to each game from anywhere, and finds the way back', async ({ visit, server }) => {
  const organiser = await Account.register(server, 'Teacher');
  const id = await organiser.organise({ format: 'double_round_robin' });
  await organiser.enterBot(id, 'Noughts', FIRST_FREE);
  const page = await (await Account.register(server, 'Ada')).open(await visit(), `/tournament/${id}`);
  await button(page, 'Play in it yourself').click();
  await expect(button(page, 'Withdraw Ada')).toBeVisible();
  await link(page, 'Rankings').click();
  await organiser.post(`tournaments/${id}/start`);

  let previous = '';
  for (let game = 0; game < 2; game++) {
    await expect(page).toHaveURL((url) => url.pathname.startsWith('/room/') && url.href !== previous, {
      timeout: 60_000,
    });
    previous = page.url();
    await expect(status(page)).toHaveText('Your move');
    if (game > 0) {
      await expect(page.getByText('You lost your last game, against Teacher/Noughts · you resigned')).toBeVisible();
    }
    await expect(button(page, 'Abort')).toHaveCount(0);
    await button(page, 'Resign').click();
    await button(page, 'Yes, resign').click();
  }
  await expect(link(page, 'Back to the tournament')).toBeVisible();
  await expect(button(page, 'Rematch')).toHaveCount(0);
  await link(page, 'Back to the tournament').click();
  await expect(status(page)).toHaveText('Teacher/Noughts wins');
});

test('a lost game is explained from the side of its loser', async ({ visit, server }) => {
  const ada = await Account.register(server, 'Ada');
  const id = await ada.organise({ format: 'double_round_robin' });
  await ada.enterBot(id, 'Noughts', FIRST_FREE);
  await ada.post(`tournaments/${id}/entrants`);
  const page = await ada.open(await visit('/', { locale: 'zh-CN' }), `/tournament/${id}`);
  await expect(page.getByRole('img', { name: '已连接' })).toBeVisible();
  await button(page, '开始比赛').click();
  await button(page, '认输').click();
  await button(page, '确认认输').click();
  await expect(page.getByText('上一局你负于 Ada/Noughts · 你认输了')).toBeVisible();
});

test('entrants withdraw or are removed, and a watcher sees it across a restart', async ({
  visit,
  server,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_CONNECTION|ERR_EMPTY_RESPONSE|ERR_SOCKET_NOT_CONNECTED|WebSocket/);
  const organiser = await Account.register(server, 'Teacher');
  const id = await organiser.organise({ format: 'swiss' });
  await organiser.enterBot(id, 'Noughts', FIRST_FREE);
  const watcher = await visit('/tournament/');
  await watcher.getByRole('link', { name: /Class 4b/ }).click();
  await expect(watcher.getByText('Entering needs an account.')).toBeVisible();
  await server.kill();
  await server.start();

  const teacher = await organiser.open(await visit(), `/tournament/${id}`);
  await expect(button(teacher, 'Start the tournament')).toBeDisabled();
  await button(teacher, 'Play in it yourself').click();
  await expect(watcher.getByText('2 entrants')).toBeVisible();
  await button(teacher, 'Withdraw Teacher').click();
  await button(teacher, 'Remove Teacher/Noughts').click();
  await button(teacher, 'Remove').click();
  await expect(watcher.getByText('No one has entered yet.')).toBeVisible();
  await button(teacher, 'Cancel the tournament…').click();
  await button(teacher, 'Cancel it').click();
  await expect(watcher.getByText('Cancelled')).toBeVisible();
});

test('entering a bot names its version, warns of unsaved code, and tries it at the limit', async ({
  visit,
  server,
}) => {
  const ada = await Account.register(server, 'Ada');
  const slow =
    'function move(state) { const end = performance.now() + 400; while (performance.now() < end); return state.legal_moves[0] }';
  const cup = `/tournament/${await ada.organise({ cpu_ms: 200 })}`;
  const page = await ada.open(await visit(), `/user/mybots/${await ada.addBot('Slow', slow)}`);
  await write(page, FIRST_FREE);
  await page.goto(cup);
  await expect(page.getByText('Slow plays as version 1, with 200 ms of CPU a move.')).toBeVisible();
  await button(page, 'Enter Slow').click();
  await expect(page.getByRole('dialog')).toContainText('Slow has unsaved changes.');
  await button(page, 'Enter version 1').click();
  await expect(page.getByRole('alert')).toContainText('Version 1 failed a trial game at 200 ms a move');

  await link(page, 'Edit its code').click();
  await expect(page.getByLabel('CPU a move')).toHaveValue('200');
  await save(page, 2);
  await page.goBack();
  await button(page, 'Try it at 200 ms').click();
  await expect(page.getByText('Version 2 played a trial game within the limit.')).toBeVisible();
  await expect(page.getByText('unsaved changes')).toHaveCount(0);
});
