/** The board in words, for a screen reader. */

import { t } from '../../i18n';
import { sideName } from '../../labels';
import { cellName } from '../notation';
import { colourOfTurn, placement } from '../position';
import type { BoardView } from '../view';
import type { Square } from './squares';

export function describeSquare(game: string, square: Square): string {
  return [
    square.name,
    square.stone === null ? t('board.empty') : sideName(game, square.stone),
    square.number && t('board.moveNumber', { number: square.number }),
    square.mark?.description,
    square.forbidden ? t('board.forbidden') : square.objection && t('board.unavailable'),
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
  if (last) return t('board.played', { side: sideName(game, last.seat), cell: cellName(last.cell, view) });
  return history.length ? t('board.passed', { side: sideName(game, colourOfTurn(history.length - 1)) }) : '';
}
