/** The board in words, for a screen reader. */

import { t } from '../../i18n';
import { sideName } from '../../labels';
import { cellName } from '../notation';
import { placement } from '../position';
import type { BoardView } from '../view';
import type { Square } from './squares';

export function describeSquare(game: string, square: Square): string {
  return [
    square.name,
    square.stone === null ? t('board.empty') : sideName(game, square.stone),
    square.forbidden && t('board.forbidden'),
    square.last && t('board.lastMove'),
    square.winning && t('board.winningLine'),
    square.fault && t(`review.severity.${square.fault.severity}`),
    square.betterFor !== undefined && t('review.betterMove'),
  ]
    .filter(Boolean)
    .join(', ');
}

export function describeLastMove(view: BoardView): string {
  const { game, history } = view;
  const last = placement(history.at(-1));
  return last ? t('board.played', { side: sideName(game, last.seat), cell: cellName(last.cell, view) }) : '';
}
