import { expect } from '@playwright/test';

import { Account, FIRST_FREE, standings } from './support/contest';
import { test } from './support/fixtures';
import { button, choose, link, status } from './support/site';

test('an entrant who is playing a bot is called to their game, and the others see why they wait', async ({
  visit,
  server,
}) => {
  const [ada, bob] = [await Account.register(server, 'Ada'), await Account.register(server, 'Bob')];
  const id = await ada.organise();
  for (const entrant of [ada, bob]) await entrant.post(`tournaments/${id}/entrants`);
  const watcher = await visit(`/tournament/${id}`);
  const busy = await bob.open(await visit(), '/pk/');
  await choose(busy, 'Gomoku');
  await button(busy, 'Easy').click();
  await expect(busy).toHaveURL(/\/room\//);
  const casual = busy.url();
  await ada.post(`tournaments/${id}/start`);
  await expect(watcher.getByText(/Waiting for Ada, who is not connected. They forfeit in \d+ s/)).toBeVisible();
  await expect(watcher.getByText('Waiting for Bob, who is in another game.')).toBeVisible();

  const waiting = await ada.open(await visit(), '/ranklist/');
  await expect(waiting.getByRole('region', { name: 'Class 4b' })).toContainText('Your game is waiting for Bob.');
  await busy.reload();
  const notice = busy.getByRole('region', { name: 'Class 4b' });
  await expect(notice).toContainText(/Your game against Ada is due.*You forfeit in \d+ s/);
  await button(busy, 'Resign and go to it').click();
  await expect(busy).toHaveURL((url) => url.pathname.startsWith('/room/') && url.href !== casual);
  await expect(waiting).toHaveURL(busy.url());
  await expect(notice).toHaveCount(0);
  await expect(watcher.getByText('Waiting for')).toHaveCount(0);
});

test('a removed entrant is told on any page, and stays out until let in again', async ({ visit, server }) => {
  const [organiser, ada] = [await Account.register(server, 'Teacher'), await Account.register(server, 'Ada')];
  const id = await organiser.organise({ public: false });
  await ada.enterBot(id, 'Noughts', FIRST_FREE);
  const student = await ada.open(await visit(), '/ranklist/');
  await expect(student.getByRole('img', { name: 'Connected' })).toBeVisible();
  const teacher = await organiser.open(await visit(), `/tournament/${id}`);
  await button(teacher, 'Remove Ada/Noughts').click();
  await button(teacher, 'Remove').click();
  await expect(student.getByRole('alert')).toContainText('The organiser removed Ada/Noughts');
  await link(student, 'See the tournament').click();
  await expect(student.getByText('You can enter again only if they let you')).toBeVisible();
  await expect(button(student, 'Enter Noughts')).toHaveCount(0);
  await button(teacher, 'Let Ada enter again').click();
  await expect(button(student, 'Enter Noughts')).toBeVisible();
});

test('byes are shown, and a tournament in which no game was played has no winner', async ({ visit, server }) => {
  const [organiser, ada] = [await Account.register(server, 'Teacher'), await Account.register(server, 'Ada')];
  const id = await organiser.organise();
  for (const entrant of [organiser, ada]) await entrant.post(`tournaments/${id}/entrants`);
  await organiser.enterBot(id, 'Noughts', FIRST_FREE);
  const teacher = await organiser.open(await visit(), `/tournament/${id}`);
  await button(teacher, 'Start the tournament').click();
  await button(teacher, 'Remove Teacher/Noughts').click();
  await button(teacher, 'Remove').click();
  await button(teacher, 'Remove Ada').click();
  await button(teacher, 'Remove').click();
  await expect(status(teacher)).toContainText('No winner');
  await expect(teacher.getByRole('alert')).toContainText('forfeited, so you win that game');
  await expect(standings(teacher)).toHaveText([/^1Teacher\s*1 bye/, /withdrawn\s*1 bye/, /withdrawn\s*1 bye/]);
});
