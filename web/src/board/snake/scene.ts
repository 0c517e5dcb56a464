import type { Board, Cell, Seat } from '../../protocol';
import { SEATS, sizeOf } from '../position';
import { hasCrashed, heading } from './directions';
import { paintField } from './field';
import { type Sprite, paintBody, paintFace, paintImpact } from './sprite';

/** A moment in the step from `before` to `board`. */
export interface Scene {
  board: Board;
  before: Board;
  /** From 0 to 1. */
  progress: number;
  /** Who lost, also if not by crashing. */
  loser: Seat | null;
}

/** How far a head gets into what it hits: it stays in sight, in front of the obstacle. */
const CRASH_DEPTH = 0.3;

export function paintScene(canvas: HTMLCanvasElement, scene: Scene, cell: number): void {
  const { board, progress } = scene;
  const { rows, cols } = sizeOf(board);
  if (canvas.width !== cols * cell) canvas.width = cols * cell;
  if (canvas.height !== rows * cell) canvas.height = rows * cell;
  const pen = canvas.getContext('2d');
  if (!pen) return;
  pen.resetTransform();
  paintField(pen, board, cell);

  pen.setTransform(cell, 0, 0, cell, cell / 2, cell / 2);
  const sprites = SEATS.map((seat) => spriteOf(scene, seat));
  for (const sprite of sprites) paintBody(pen, sprite);
  for (const seat of SEATS) {
    const [head, neck] = board.snakes?.[seat] ?? [];
    if (head && neck && progress >= CRASH_DEPTH && hasCrashed(board, seat)) paintImpact(pen, between(neck, head, 0.8));
  }
  for (const sprite of sprites) paintFace(pen, sprite);
}

function spriteOf({ board, before, progress, loser }: Scene, seat: Seat): Sprite {
  const snake = board.snakes?.[seat] ?? [];
  const crashed = hasCrashed(board, seat);
  const [head, neck] = snake;
  const [tail, oldTail] = [snake.at(-1), before.snakes?.[seat].at(-1)];
  const reach = crashed ? Math.min(progress, CRASH_DEPTH) : progress;
  const spine =
    head && neck && tail && oldTail
      ? [between(neck, head, reach), ...snake.slice(1), between(oldTail, tail, progress)]
      : snake;
  return { seat, spine, facing: heading(snake, seat), dead: crashed ? progress >= CRASH_DEPTH : seat === loser };
}

function between(from: Cell, to: Cell, share: number): Cell {
  return { row: from.row + (to.row - from.row) * share, col: from.col + (to.col - from.col) * share };
}
