import type { Cell, Seat } from '../../wire';
import { cellName, isCell, placement, sameCell, stoneAt } from '../position';
import type { BoardView } from '../view';

/** A cell with all that there is to show about it. */
export interface Square {
  cell: Cell;
  name: string;
  stone: Seat | null;
  last: boolean;
  winning: boolean;
  pending: boolean;
  playable: boolean;
}

export function squaresOf({ board, history, result, pending, canMove }: BoardView): Square[][] {
  const last = placement(history.at(-1))?.cell;

  function squareAt(cell: Cell): Square {
    const stone = stoneAt(board, cell);
    return {
      cell,
      name: cellName(cell),
      stone,
      last: sameCell(cell, last),
      winning: result?.line?.some((member) => sameCell(cell, member)) ?? false,
      pending: isCell(pending) && sameCell(cell, pending),
      playable: canMove && stone === null,
    };
  }

  return board.cells.map((line, row) => Array.from(line, (_, col) => squareAt({ row, col })));
}
