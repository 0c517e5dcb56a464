import type { Cell } from '../../protocol';
import { ARROW_KEYS, hasModifier } from '../keys';
import { neighbour } from '../position';

/** Where a key takes the focus on a square board, or null if it is not a key for moving about. */
export function cellAfterKey(event: KeyboardEvent, from: Cell, size: number): Cell | null {
  const last = size - 1;
  if (event.key === 'Home') return { row: event.ctrlKey ? 0 : from.row, col: 0 };
  if (event.key === 'End') return { row: event.ctrlKey ? last : from.row, col: last };
  if (hasModifier(event)) return null;
  if (event.key === 'PageUp') return { row: 0, col: from.col };
  if (event.key === 'PageDown') return { row: last, col: from.col };
  const direction = ARROW_KEYS[event.key];
  if (!direction) return null;
  const next = neighbour(from, direction);
  return [next.row, next.col].every((index) => index >= 0 && index <= last) ? next : from;
}
