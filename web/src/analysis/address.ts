/**
 * The analysis board's addresses. A move is two letters, its column and then its row from the top, as in SGF. With no
 * row number in it, a link means the same to every reader.
 */

import type { RouteLocationRaw } from 'vue-router';
import { columnName } from '../board/notation';
import { isCell, PASS } from '../board/position';
import type { Move } from '../protocol';
import type { Replay } from '../records/replay';

/** No board has a 26th row. */
const PASS_CODE = 'zz';

export function encodeMove(move: Move | null): string {
  return isCell(move) ? columnName(move.col) + columnName(move.row) : PASS_CODE;
}

export function decodeMove(code: string): Move {
  const index = (place: number): number => code.charCodeAt(place) - 'a'.charCodeAt(0);
  return code === PASS_CODE ? PASS : { row: index(1), col: index(0) };
}

/** `at` says which of the moves is shown, counting them from 1 as they are written. */
export function analysisAddress(game: string, size: number, moves: string, at: number): RouteLocationRaw {
  return { path: '/analysis', query: moves ? { game, size, moves, at } : { game, size } };
}

export function analysisOfGame({ game, board, history }: Replay, turn: number): RouteLocationRaw {
  const moves = history.map(([black, white]) => encodeMove(black ?? white));
  return analysisAddress(game, board.cells.length, moves.join(''), turn);
}
