import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';

import { test } from './support/fixtures';
import { EXAMPLES, playCells, RED_WINS } from './support/gameFiles';
import { Program, repository } from './support/program';
import { button, choose, place, seatOf, status, X_WINS } from './support/site';

test('a browser plays the terminal client', async ({ visit, server }) => {
  const page = await visit();
  await choose(page, 'Tic-tac-toe');
  await button(page, 'Find an opponent').click();
  const flags = ['play', 'tictactoe', '--plain', '--name', 'Terry', '--server', server.address];
  const terminal = new Program('boardwire', flags, server.folder);
  try {
    await expect(page.getByText('Terry')).toBeVisible();
    const seat = await seatOf(page);
    for (const [turn, name] of X_WINS.entries()) {
      if (turn % 2 === seat) await place(page, name);
      else terminal.type(name);
    }
    await expect(status(page)).toContainText(seat === 0 ? 'You win!' : 'Terry wins');
    await terminal.prints(seat === 0 ? /Guest \d+ wins with a line/ : /You win with a line/);
  } finally {
    await terminal.kill();
  }
});

test.describe('with a game file', () => {
  test.use({ gameFiles: EXAMPLES });

  test('a browser plays the terminal client', async ({ visit, server }) => {
    const page = await visit();
    await choose(page, 'Connect Four');
    await button(page, 'Find an opponent').click();
    const flags = ['play', 'connect-four', '--plain', '--name', 'Terry', '--server', server.address];
    const terminal = new Program('boardwire', flags, server.folder);
    try {
      await expect(page.getByText('Terry')).toBeVisible();
      const seat = await seatOf(page);
      for (const [turn, column] of RED_WINS.entries()) {
        if (turn % 2 === seat) await playCells(page, column);
        else terminal.type(column);
      }
      await expect(status(page)).toContainText(seat === 0 ? 'You win!' : 'Terry wins');
      await terminal.prints(seat === 0 ? /Guest \d+ wins/ : /You win/);
    } finally {
      await terminal.kill();
    }
  });
});

test('two copies of docs/client.html play a game', async ({ visit, server }) => {
  const address = `${pathToFileURL(join(repository, 'docs/client.html'))}?server=${server.address}`;
  const one = await visit(address);
  await expect(status(one)).toHaveText('Waiting for an opponent…');
  const another = await visit(address);
  await expect(status(one)).toHaveText(/move/);
  const [x, o] = (await status(one).textContent()) === 'Your move' ? [one, another] : [another, one];

  for (const [turn, square] of [0, 3, 1, 4, 2].entries()) {
    await (turn % 2 === 0 ? x : o).getByRole('button').nth(square).click();
  }
  await expect(status(x)).toHaveText('You won');
  await expect(status(o)).toHaveText('You lost');
  await expect(o.getByRole('button')).toHaveText(['X', 'X', 'X', 'O', 'O', '', '', '', '']);
});
