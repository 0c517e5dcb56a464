import type { Board, Cell, Fault, Move, Outcome, Picture, Seat } from '../protocol';
import type { Turn } from './position';

/** Something drawn on an empty point of a gomoku board. */
export interface Mark {
  cell: Cell;
  kind: 'draft' | 'offer' | 'alike' | 'best' | 'good';
  /** The colour of a stone that is not played yet. */
  stone?: Seat;
  label?: string;
  /** For a screen reader. */
  description: string;
}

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
  /** The rest are for gomoku and renju. This is the colour that a click would place, where it is not `seat`. */
  nextStone?: Seat;
  /** Whether each stone shows its move's number. */
  numbered?: boolean;
  marks?: Mark[];
  /** The side of the central square that the next stone must be in. */
  area?: number | null;
  /** Why an empty point cannot be chosen, if it cannot. */
  objection?: (cell: Cell) => string | undefined;
  /** Whether a click can be undone, so that a touch needs no second tap. */
  undoable?: boolean;
}
