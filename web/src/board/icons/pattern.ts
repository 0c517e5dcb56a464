import type { Cell, Seat } from '../../protocol';
import { stoneAt } from '../position';

/** The stones in a picture written like a board's `cells`. */
export function stonesIn(cells: string[]): (Cell & { seat: Seat })[] {
  return cells.flatMap((line, row) =>
    [...line].flatMap((_, col) => {
      const seat = stoneAt({ cells }, { row, col });
      return seat === null ? [] : [{ row, col, seat }];
    }),
  );
}
