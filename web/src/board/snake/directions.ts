import type { Board, Cell, Direction, Seat } from '../../protocol';
import { isWall, neighbour, sameCell } from '../position';

export const DIRECTIONS: readonly Direction[] = ['up', 'right', 'down', 'left'];

const OPPOSITES = { up: 'down', right: 'left', down: 'up', left: 'right' } as const;

export function opposite(direction: Direction): Direction {
  return OPPOSITES[direction];
}

export function reverses(board: Board, seat: Seat, direction: Direction): boolean {
  const [head, neck] = board.snakes?.[seat] ?? [];
  return head !== undefined && sameCell(neighbour(head, direction), neck);
}

/** The way a snake last went. Before their first step the two look up and down the field. */
export function heading(snake: Cell[], seat: Seat): Direction {
  const [head, neck] = snake;
  const last = neck && DIRECTIONS.find((direction) => sameCell(neighbour(neck, direction), head));
  return last ?? (seat === 0 ? 'up' : 'down');
}

export function hasCrashed(board: Board, seat: Seat): boolean {
  const head = board.snakes?.[seat][0];
  if (!head || !board.snakes) return false;
  return isWall(board, head) || board.snakes.flat().filter((part) => sameCell(part, head)).length > 1;
}

/** Clockwise from up, in degrees. */
export function bearing(direction: Direction): number {
  return 90 * DIRECTIONS.indexOf(direction);
}
