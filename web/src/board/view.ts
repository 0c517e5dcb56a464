import type { Board, Fault, Move, Outcome, Picture, Seat } from '../protocol';
import type { Turn } from './position';

/** What every kind of board is shown from. */
export interface BoardView {
  game: string;
  board: Board;
  /** A game file has these three in place of a board. Its `view` is any JSON value. */
  view?: unknown;
  picture?: Picture | null;
  legalMoves?: Move[] | null;
  /** The turns played so far. The last is marked. */
  history: Turn[];
  result: Outcome | null;
  /** The viewer's seat. */
  seat: Seat | null;
  canMove: boolean;
  /** The viewer's own move while it is secret or unconfirmed. */
  pending: Move | null;
  /** What a review found wrong with the last turn. */
  faults?: Fault[];
}
