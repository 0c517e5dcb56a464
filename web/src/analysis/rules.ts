/**
 * The gomoku family's rules, so that the analysis board answers a click at once and works with the engine off. The
 * server's are in `games/src`, and a browser test compares the two.
 */

import type { Board, Cell, Seat } from '../protocol';

const AXES = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
] as const;
type Axis = (typeof AXES)[number];

/** Whether a three counts depends on other points being forbidden, which a contrived position can make exponential. */
const MAX_TRIAL_STONES = 2_000;

type Points = string[][];

function pointsOf(board: Board): Points {
  return board.cells.map((line) => [...line]);
}

/** The unbroken row that a stone on `through` would be in, and the points just beyond its ends. */
function runOf(points: Points, through: Cell, [down, across]: Axis, mark = 'x'): { stones: Cell[]; ends: Cell[] } {
  const stones = [through];
  const ends = [-1, 1].map((way) => {
    for (let distance = way; ; distance += way) {
      const cell = { row: through.row + distance * down, col: through.col + distance * across };
      if (points[cell.row]?.[cell.col] !== mark) return cell;
      stones.push(cell);
    }
  });
  return { stones, ends };
}

/** The line that the stone just placed on `cell` wins with, if it does. */
export function winningLine(game: string, board: Board, cell: Cell, seat: Seat): Cell[] | undefined {
  const mustBeFive = game === 'gomoku-standard' || (game === 'renju' && seat === 0);
  const points = pointsOf(board);
  const lines = AXES.map((axis) => runOf(points, cell, axis, seat === 0 ? 'x' : 'o').stones);
  return lines.find(({ length }) => length === 5 || (length > 5 && !mustBeFive));
}

/** Whether black may not play this empty point in renju. */
export function isForbidden(board: Board, point: Cell): boolean {
  const points = pointsOf(board);
  let trialsLeft = MAX_TRIAL_STONES;

  function withStone<T>({ row, col }: Cell, look: () => T): T {
    points[row]?.splice(col, 1, 'x');
    const seen = look();
    points[row]?.splice(col, 1, '.');
    return seen;
  }

  /** The empty ends of a stone's row at which one more would make the row this long. */
  function extensions(stone: Cell, axis: Axis, length: number): Cell[] {
    const fits = (end: Cell) => points[end.row]?.[end.col] === '.' && runOf(points, end, axis).stones.length === length;
    return runOf(points, stone, axis).ends.filter(fits);
  }

  /** A straight four can be completed at either end and is still one four; `x.xxx.x` is two. */
  function fours(stone: Cell, axis: Axis): number {
    const completions = extensions(stone, axis, 5).length;
    return runOf(points, stone, axis).stones.length === 4 ? Math.min(completions, 1) : completions;
  }

  /** An open three is one that an allowed stone makes into a straight four. */
  function hasTwoThrees(stone: Cell): boolean {
    const straightFours = AXES.map((axis) =>
      extensions(stone, axis, 4).filter((end) => withStone(end, () => extensions(end, axis, 5).length === 2)),
    ).filter((ends) => ends.length > 0);
    const isOpenThree = (ends: Cell[]) => ends.some((end) => legality(end) === 'allowed');
    return straightFours.length > 1 && straightFours.filter(isOpenThree).length > 1;
  }

  function legality(stone: Cell): 'five' | 'allowed' | 'forbidden' {
    trialsLeft--;
    return withStone(stone, () => {
      const lengths = AXES.map((axis) => runOf(points, stone, axis).stones.length);
      if (lengths.includes(5)) return 'five';
      const fourCount = AXES.reduce((sum, axis) => sum + fours(stone, axis), 0);
      const isFoul = Math.max(...lengths) > 5 || fourCount > 1 || (trialsLeft > 0 && hasTwoThrees(stone));
      return isFoul ? 'forbidden' : 'allowed';
    });
  }

  return legality(point) === 'forbidden';
}

export function forbiddenPoints(board: Board): Cell[] {
  const empty = board.cells.flatMap((line, row) =>
    [...line].flatMap((mark, col) => (mark === '.' ? { row, col } : [])),
  );
  return empty.filter((point) => isForbidden(board, point));
}
