import { applyTurn } from 'boardwire';
import type { Board, Cell, Direction, Move, Seat, State } from '../protocol';

export type Turn = State['history'][number];
export type Snakes = NonNullable<Board['snakes']>;

export const SEATS: readonly Seat[] = [0, 1];
/** A move in renju. */
export const PASS: Move = { action: 'pass' };
export const OFFSETS: Record<Direction, Cell> = {
  up: { row: -1, col: 0 },
  right: { row: 0, col: 1 },
  down: { row: 1, col: 0 },
  left: { row: 0, col: -1 },
};

export function isCell(move: Move | null | undefined): move is Cell {
  return typeof move === 'object' && move !== null && 'row' in move;
}

/** The text of a game file's move, or of a pass. */
export function actionOf(move: Move | null | undefined): string | undefined {
  return typeof move === 'object' && move !== null && 'action' in move ? move.action : undefined;
}

/** Stones alternate in colour, black first. `turn` counts from 0. */
export function colourOfTurn(turn: number): Seat {
  return turn % 2 === 0 ? 0 : 1;
}

export function otherSeat(seat: Seat): Seat {
  return seat === 0 ? 1 : 0;
}

export function sameCell(one: Cell, other: Cell | null | undefined): boolean {
  return one.row === other?.row && one.col === other.col;
}

export function neighbour(cell: Cell, direction: Direction): Cell {
  return { row: cell.row + OFFSETS[direction].row, col: cell.col + OFFSETS[direction].col };
}

export function sizeOf(board: Board): { rows: number; cols: number } {
  return { rows: board.cells.length, cols: board.cells[0]?.length ?? 0 };
}

export function stoneAt(board: Board, cell: Cell): Seat | null {
  const mark = board.cells[cell.row]?.[cell.col];
  return mark === 'x' ? 0 : mark === 'o' ? 1 : null;
}

export function isWall(board: Board, cell: Cell): boolean {
  return board.cells[cell.row]?.[cell.col] === '#';
}

/** The stone that a turn of a board game placed. */
export function placement(turn: Turn | undefined): { seat: Seat; cell: Cell } | null {
  for (const seat of SEATS) {
    const cell = turn?.[seat];
    if (isCell(cell)) return { seat, cell };
  }
  return null;
}

/** Every position of a game, from the start to `last`: one more than it has turns. */
export function positionsOf(last: Board, history: Turn[]): Board[] {
  let board = startOf(last);
  return [board, ...history.map((moves, turn) => (board = applyTurn(board, moves, growsOnStep(turn + 1))))];
}

function startOf(board: Board): Board {
  const cells = board.cells.map((line) => line.replace(/[xo]/g, '.'));
  const { rows, cols } = sizeOf(board);
  return board.snakes ? { cells, snakes: [[{ row: rows - 2, col: 1 }], [{ row: 1, col: cols - 2 }]] } : { cells };
}

function growsOnStep(step: number): boolean {
  return step <= 10 || step % 3 === 1;
}
