import { t } from '../../i18n';
import type { Cell, Fault, Seat } from '../../protocol';
import { cellName } from '../notation';
import { isCell, placement, sameCell, stoneAt } from '../position';
import type { BoardView, Mark } from '../view';

/** A cell with all that there is to show about it. */
export interface Square {
  cell: Cell;
  name: string;
  stone: Seat | null;
  /** The move that placed the stone, from 1, where stones are numbered. */
  number?: number;
  last: boolean;
  winning: boolean;
  pending: boolean;
  playable: boolean;
  forbidden: boolean;
  mark?: Mark;
  /** Why the viewer, who is to move, cannot choose this empty point. */
  objection?: string;
  /** The fault that this stone was. */
  fault?: Fault;
  /** The seat that should have played here instead. */
  betterFor?: Seat;
}

export function squaresOf(view: BoardView): Square[][] {
  const { board, history, result, pending, canMove, faults } = view;
  const last = placement(history.at(-1))?.cell;
  const fault = faults?.[0];
  const numberedCells = view.numbered ? history.map((turn) => placement(turn)?.cell) : [];

  function squareAt(cell: Cell): Square {
    const stone = stoneAt(board, cell);
    const forbidden = board.forbidden?.some((point) => sameCell(cell, point)) ?? false;
    const name = cellName(cell, view);
    const isOpen = canMove && stone === null;
    const objection = !isOpen
      ? undefined
      : forbidden
        ? t('board.whyForbidden', { cell: name })
        : view.objection?.(cell);
    return {
      cell,
      name,
      stone,
      number: stone === null ? undefined : numberedCells.findIndex((placed) => sameCell(cell, placed)) + 1 || undefined,
      last: sameCell(cell, last),
      winning: result?.line?.some((member) => sameCell(cell, member)) ?? false,
      pending: isCell(pending) && sameCell(cell, pending),
      playable: isOpen && !objection,
      forbidden,
      mark: view.marks?.find((mark) => sameCell(cell, mark.cell)),
      objection,
      fault: sameCell(cell, last) ? fault : undefined,
      betterFor: isCell(fault?.better) && sameCell(cell, fault.better) ? fault.seat : undefined,
    };
  }

  return board.cells.map((line, row) => Array.from(line, (_, col) => squareAt({ row, col })));
}
