import type { Cell } from '../protocol';
import { ARROW_KEYS, hasModifier } from './keys';
import { neighbour } from './position';

/** Where a key takes the focus in a grid, or null if it is not a key for moving about. */
export function cellAfterKey(event: KeyboardEvent, from: Cell, size: { rows: number; cols: number }): Cell | null {
  const last = { row: size.rows - 1, col: size.cols - 1 };
  if (event.key === 'Home') return { row: event.ctrlKey ? 0 : from.row, col: 0 };
  if (event.key === 'End') return { row: event.ctrlKey ? last.row : from.row, col: last.col };
  if (hasModifier(event)) return null;
  if (event.key === 'PageUp') return { row: 0, col: from.col };
  if (event.key === 'PageDown') return { row: last.row, col: from.col };
  const direction = ARROW_KEYS[event.key];
  if (!direction) return null;
  const next = neighbour(from, direction);
  return next.row >= 0 && next.col >= 0 && next.row <= last.row && next.col <= last.col ? next : from;
}
