/** A picture in words, for a screen reader. */

import { t } from '../../i18n';
import { moveName, sideName } from '../../labels';
import type { PictureCell } from '../../protocol';
import { SEATS } from '../position';
import type { BoardView } from '../view';
import { dieNumber, type Grid } from './parts';

export function describeCell(view: BoardView, style: Grid['style'], cell: PictureCell | null, open: boolean): string {
  const { piece, label, move, mark } = cell ?? {};
  const isBlank = piece == null && !label;
  return [
    move !== label && move,
    dieNumber(label) || label,
    piece != null && (piece === view.seat ? t('board.picture.yourPiece') : sideName(view.game, piece)),
    isBlank && t(style === 'cards' && cell ? 'board.picture.faceDown' : 'board.empty'),
    mark && t('board.picture.marked'),
    open && t('board.picture.clickable'),
  ]
    .filter(Boolean)
    .join(', ');
}

export function describeLastTurn(view: BoardView): string[] {
  const { game, history } = view;
  return SEATS.flatMap((seat) => {
    const move = history.at(-1)?.[seat];
    return move ? t('board.picture.played', { side: sideName(game, seat), move: moveName(move, view) }) : [];
  });
}
