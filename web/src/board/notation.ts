/** The names of cells. A `Cell` always counts its rows from the top, and its name as the reader has chosen. */

import { familyOf } from '../games';
import { gomokuRows } from '../preferences';
import type { Board, Cell, Rows } from '../protocol';

/** What a cell's name depends on. A room, a replay and a board's view all have it. */
export interface BoardInGame {
  game: string;
  board: Board;
}

export function columnName(col: number): string {
  return String.fromCharCode('a'.charCodeAt(0) + col);
}

export function rowsOf(game: string): Rows {
  return familyOf(game) === 'gomoku' ? gomokuRows.value : 'top';
}

export function rowName(row: number, { game, board }: BoardInGame): string {
  return String(rowsOf(game) === 'bottom' ? board.cells.length - row : row + 1);
}

export function cellName(cell: Cell, on: BoardInGame): string {
  return columnName(cell.col) + rowName(cell.row, on);
}
