import { expect } from '@playwright/test';

import { test } from './support/fixtures';
import { alternate, BLACK_WINS, button, cell, choose, meet, moveList, status, X_WINS } from './support/site';
import { clearRun, overhearField, wayOut } from './support/snakes';

const ARROWS = { up: 'ArrowUp', right: 'ArrowRight', down: 'ArrowDown', left: 'ArrowLeft' };
const WASD = { up: 'w', right: 'd', down: 's', left: 'a' };

for (const [game, cells, lineLength] of [
  ['Tic-tac-toe', X_WINS, 3],
  ['Gomoku', BLACK_WINS, 5],
  ['Standard gomoku', BLACK_WINS, 5],
] as const) {
  test(`two browsers play ${game} to its end`, async ({ visit }) => {
    const [winner, loser] = await meet(await visit(), await visit(), game);
    await expect(winner).toHaveTitle(/Your move/);
    await expect(loser).not.toHaveTitle(/Your move/);
    await alternate([winner, loser], cells);

    await expect(status(winner)).toContainText('You win!');
    await expect(status(loser)).toContainText(/Guest \d+ wins.*they completed a line/);
    await expect(moveList(loser)).toHaveCount(cells.length);
    await expect(loser.getByRole('gridcell', { name: 'winning line' })).toHaveCount(lineLength);
  });
}

for (const game of ['Snake duel', 'Wide snake duel']) {
  test(`two browsers play the ${game} to its end`, async ({ visit }) => {
    const [one, another] = [await visit(), await visit()];
    const overheard = overhearField(one);
    // The custom clock is long enough for the slowest machine.
    const [blue, red] = await meet(one, another, game, 'Custom');
    const field = await overheard;
    const [blueStart] = wayOut(field, field.blue, ['up', 'right']);
    const blueWay = [blueStart, blueStart === 'up' ? 'left' : 'down'] as const;

    for (const [turn, redStep] of wayOut(field, field.red, ['down', 'left']).entries()) {
      for (const page of [blue, red]) await expect(status(page)).toHaveText('Your move');
      await blue.keyboard.press(ARROWS[blueWay[turn]]);
      await expect(status(blue)).toHaveText('Waiting for your opponent');
      await red.keyboard.press(WASD[redStep]);
      for (const page of [blue, red]) await expect(moveList(page)).toHaveCount(turn + 1);
    }
    await expect(status(red)).toContainText('You win!');
    await expect(status(blue)).toContainText('your snake crashed');
  });
}

test('snakes in real time go straight on until they crash', async ({ visit }) => {
  const [one, another] = [await visit(), await visit()];
  const overheard = overhearField(one);
  const [blue, red] = await meet(one, another, 'Snake duel', 'Real time, 250 ms');
  const field = await overheard;
  // Along opposite edges, so that they cannot meet.
  const isUpLonger = clearRun(field, field.blue, 'up') > clearRun(field, field.blue, 'right');
  const [blueWay, redWay] = isUpLonger ? (['up', 'down'] as const) : (['right', 'left'] as const);
  const [blueRun, redRun] = [clearRun(field, field.blue, blueWay), clearRun(field, field.red, redWay)];

  for (const page of [blue, red]) await expect(status(page)).toHaveText('Your move');
  await blue.keyboard.press(ARROWS[blueWay]);
  await red.keyboard.press(ARROWS[redWay]);
  for (const page of [blue, red]) {
    await expect(status(page)).toContainText(
      blueRun === redRun ? 'both snakes crashed' : /(your|the other) snake crashed/,
    );
    await expect(moveList(page)).toHaveCount(Math.min(blueRun, redRun) + 1);
  }
});

test('a draw, a rematch with sides swapped, and a resignation', async ({ visit }) => {
  const [x, o] = await meet(await visit(), await visit(), 'Tic-tac-toe');
  await alternate([x, o], ['a1', 'b2']);
  await button(x, 'Offer a draw').click();
  await button(o, 'Accept').click();
  await expect(status(x)).toContainText('by agreement');

  await button(x, 'Rematch').click();
  await expect(o.getByText('wants a rematch')).toBeVisible();
  await button(o, 'Accept').click();
  await alternate([o, x], ['b2', 'a1']);
  await button(x, 'Resign').click();
  await button(x, 'Yes, resign').click();
  await expect(status(o)).toContainText(/You win!.*your opponent resigned/);
});

test('a newcomer is playing a bot within two clicks', async ({ visit }) => {
  const page = await visit();
  await choose(page, 'Tic-tac-toe');
  await button(page, 'Easy').click();
  await expect(status(page)).toHaveText('Your move');
  await expect(page.getByText('Easy bot')).toBeVisible();
  await expect(cell(page, 'b2')).toBeVisible();
});
