import type { Cell, Fault, Seat } from '../../protocol';
import { cellName } from '../notation';
import { isCell, placement, sameCell, stoneAt } from '../position';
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
  forbidden: boolean;
  /** The fault that this stone was. */
  fault?: Fault;
  /** The seat that should have played here instead. */
  betterFor?: Seat;
}

export function squaresOf(view: BoardView): Square[][] {
  const { board, history, result, pending, canMove, faults } = view;
  const last = placement(history.at(-1))?.cell;
  const fault = faults?.[0];

  function squareAt(cell: Cell): Square {
    const stone = stoneAt(board, cell);
    const forbidden = board.forbidden?.some((point) => sameCell(cell, point)) ?? false;
    return {
      cell,
      name: cellName(cell, view),
      stone,
      last: sameCell(cell, last),
      winning: result?.line?.some((member) => sameCell(cell, member)) ?? false,
      pending: isCell(pending) && sameCell(cell, pending),
      playable: canMove && stone === null && !forbidden,
      forbidden,
      fault: sameCell(cell, last) ? fault : undefined,
      betterFor: isCell(fault?.better) && sameCell(cell, fault.better) ? fault.seat : undefined,
    };
  }

  return board.cells.map((line, row) => Array.from(line, (_, col) => squareAt({ row, col })));
}
