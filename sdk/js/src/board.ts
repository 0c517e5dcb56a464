import type { Board, Cell, Direction, Move } from './protocol.js';

const STEPS: Record<Direction, [rows: number, cols: number]> = {
  up: [-1, 0],
  right: [0, 1],
  down: [1, 0],
  left: [0, -1],
};

/** The board after a turn's pair of moves. `grew` says whether snakes keep their tails. */
export function applyTurn(board: Board, moves: readonly [Move | null, Move | null], grew?: boolean | null): Board {
  const { snakes } = board;
  if (snakes) return { ...board, snakes: [slither(snakes[0], moves[0], grew), slither(snakes[1], moves[1], grew)] };
  return { ...board, cells: withStone(withStone(board.cells, moves[0], 'x'), moves[1], 'o') };
}

/** A pass, or a game file's move, leaves the cells as they are. */
function withStone(cells: string[], move: Move | null, mark: string): string[] {
  if (!move || typeof move !== 'object' || !('row' in move)) return cells;
  return cells.map((line, row) =>
    row === move.row ? line.slice(0, move.col) + mark + line.slice(move.col + 1) : line,
  );
}

function slither(snake: Cell[], move: Move | null, grew?: boolean | null): Cell[] {
  const [head] = snake;
  if (!head || typeof move !== 'string') return snake;
  const [rows, cols] = STEPS[move];
  return [{ row: head.row + rows, col: head.col + cols }, ...(grew ? snake : snake.slice(0, -1))];
}
