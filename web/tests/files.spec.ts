import { expect, type Page } from '@playwright/test';

import { test } from './support/fixtures';
import { alternate, button, cell, link, meet, moveList, openText, roomOf, status, X_WINS } from './support/site';

async function chooseFile(page: Page, name: string, buffer: Buffer): Promise<void> {
  await page.getByLabel('Choose a file').setInputFiles({ name, mimeType: 'application/octet-stream', buffer });
}

async function paste(page: Page, text: string): Promise<void> {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+v');
}

test('a file of several games opens in its own encoding, with its names as text', async ({ visit }) => {
  const page = await visit('/record/open');
  const sgf = '(;GM[4]CA[ISO-8859-1]PB[<b>Zoë</b>]RE[B+R];B[hh];W[ii])\r\n(;GM[4]SZ[9];B[ab])';
  await chooseFile(page, 'club.sgf', Buffer.from(sgf, 'latin1'));
  await expect(status(page)).toContainText('<b>Zoë</b> wins');
  await expect(cell(page, 'i7')).toHaveAccessibleName('i7, White, last move');

  await page.getByLabel('Game (1 to 2)').press('ArrowUp');
  await expect(page.getByRole('grid', { name: 'Board, 9 by 9' })).toBeVisible();
  await expect(cell(page, 'a8')).toHaveAccessibleName('a8, Black, last move');
});

test('a file can be dropped on the list of records, and text pasted on a replay', async ({ visit }) => {
  const page = await visit('/record/');
  await expect(page.getByRole('heading', { name: 'Game records' })).toBeVisible();
  const dataTransfer = await page.evaluateHandle(() => {
    const carried = new DataTransfer();
    carried.items.add(new File(['Piskvorky 20x20, 11:11, 0\r\n10,10,0\r\n20,1,0\r\n-1\r\n'], 'game.psq'));
    return carried;
  });
  await page.dispatchEvent('main', 'dragover', { dataTransfer });
  await page.getByText('Drop the file to open it').dispatchEvent('drop', { dataTransfer });
  await expect(cell(page, 't20')).toHaveAccessibleName('t20, White, last move');

  await paste(page, '1. H8, 2. I9, 3. J10');
  await expect(moveList(page)).toHaveText([/h8/, /i9/, /j10/]);
});

test('guessed rules can be changed, and rules that do not fit are refused', async ({ visit, expectedErrors }) => {
  expectedErrors.push(/status of 400/);
  const page = await visit('/record/open');
  const rules = page.getByRole('combobox', { name: 'Rules' });
  await openText(page, 'f8a1g8a3h6a5h7a7h8');
  await expect(page.getByText('this is a guess')).toBeVisible();
  await rules.selectOption('Renju');
  await expect(status(page)).toHaveText('White winsblack played the forbidden point h8');
  await expect(cell(page, 'h8')).toHaveAccessibleName('h8, empty, forbidden for black');

  await button(page, 'Open another').click();
  await openText(page, '(;SZ[9];B[aa])');
  await rules.selectOption('Renju');
  await expect(page.getByRole('alert')).toContainText('renju cannot be played on 9×9');
  await expect(rules).toHaveValue('gomoku');
});

test('a file that cannot be read names the line and the cause', async ({ visit, expectedErrors }) => {
  expectedErrors.push(/status of 400/);
  const page = await visit('/record/open');
  const problem = page.getByRole('alert');
  await chooseFile(page, 'twice.sgf', Buffer.from('(;B[hh]\n;W[hh])'));
  await expect(problem).toHaveText('twice.sgf cannot be read. Line 2: move 2: h8 is already taken');
  await chooseFile(page, 'film.mp4', Buffer.alloc((1 << 20) + 1));
  await expect(problem).toHaveText('film.mp4 cannot be read: it is larger than 1 MiB');

  await openText(page, 'h8 h8');
  await expect(problem).toContainText('Pasted text cannot be read. Line 1');
  await expect(page.getByLabel('Or paste the game')).toHaveValue('h8 h8');
});

test('text that is no game leaves the open file as it was', async ({ visit, expectedErrors }) => {
  expectedErrors.push(/status of 400/);
  const page = await visit('/record/open');
  await openText(page, 'h8 i9');
  await expect(moveList(page)).toHaveCount(2);
  await paste(page, 'see you at six');
  await expect(page.getByRole('alert')).toContainText('Pasted text cannot be read');
  await expect(moveList(page)).toHaveText([/h8/, /i9/]);
});

test('a collection whose first game is bad offers the others', async ({ visit, expectedErrors }) => {
  expectedErrors.push(/status of 400/);
  const page = await visit('/record/open');
  await chooseFile(page, 'club.sgf', Buffer.from('(;B[hh];W[hh])\n(;B[aa](;W[bb])(;W[cc]))\n(;B[dd])'));
  await expect(page.getByText('That is game 1 of the file’s 3.')).toBeVisible();
  await button(page, 'Open that game').click();
  await expect(moveList(page)).toHaveText([/a15/, /b14/]);
  await expect(page.getByLabel('Game (1 to 3)')).toHaveValue('2');
  await expect(page.getByText('Variations left out: 1.')).toBeVisible();
});

test('the JSON of any game opens, and a stray paste does not close a replay', async ({ visit, expectedErrors }) => {
  expectedErrors.push(/status of 400/);
  const table = await meet(await visit(), await visit(), 'Tic-tac-toe');
  await alternate(table, X_WINS);
  await expect(status(table[0])).toContainText('You win!');
  const address = `/record/${roomOf(table[0])}`;
  const page = await visit(address);
  const [download] = await Promise.all([page.waitForEvent('download'), link(page, 'Download as JSON').click()]);

  await paste(page, 'see you at six');
  await expect(page.getByText('Pasted text cannot be read')).toBeVisible();
  await expect(page).toHaveURL(address);

  await link(page, 'Open a file').click();
  await page.getByLabel('Choose a file').setInputFiles(await download.path());
  await expect(cell(page, 'c1')).toHaveAccessibleName('c1, X, last move, winning line');
  await expect(page.getByRole('combobox', { name: 'Rules' })).toBeHidden();
});

test('a refusal is in Chinese on the Chinese site', async ({ visit, expectedErrors }) => {
  expectedErrors.push(/status of 400/);
  const page = await visit('/record/open', { locale: 'zh-CN' });
  for (const [text, refusal] of Object.entries({
    '(;B[hh]\n;W[hh])': '第 2 行：第 2 手：h8 已经有棋子',
    '(;PL[B]AB[hh])': '局面指定黑方先行，但 1 枚黑子和 0 枚白子之后轮到白方',
    '(;B[hh];W)': '属性 "W" 没有 [值]',
  })) {
    await page.getByLabel('或粘贴棋谱').fill(text);
    await button(page, '打开').click();
    await expect(page.getByRole('alert')).toContainText(refusal);
  }
});
