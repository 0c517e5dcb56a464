/** The protocol's values in the reader's language. */

import { cellName, familyOf } from './board/position';
import { t, te } from './i18n';
import { Refused } from './net/refused';
import type { Clock, Move, Outcome, Player, Seat } from './wire';

const BUILT_IN_BOT = /^b0a2d000-0000-4000-8000-00000000000([123])$/;
const DELETED = '00000000-0000-0000-0000-000000000000';

export function gameName(game: string): string {
  return te(`common.games.${game}`) ? t(`common.games.${game}`) : game;
}

export function playerName(player: Player): string {
  const level = BUILT_IN_BOT.exec(player.id)?.[1];
  if (level) return t(`common.builtIn.${level}`);
  return player.id === DELETED ? t('common.anonymous') : player.name;
}

/** Such as "Black". */
export function sideName(game: string, seat: Seat): string {
  return t(`board.side.${familyOf(game)}.${seat}`);
}

export function moveName(move: Move): string {
  return typeof move === 'string' ? t(`board.direction.${move}`) : cellName(move);
}

export function clockLabel(clock: Clock): string {
  if ('tick_ms' in clock) return t('common.clock.tick', { ms: clock.tick_ms });
  if ('per_move_ms' in clock) return t('common.clock.perMove', { seconds: clock.per_move_ms / 1000 });
  const initial = clock.initial_ms % 30_000 === 0 ? clock.initial_ms / 60_000 : `${clock.initial_ms / 1000}s`;
  return `${initial}+${clock.increment_ms / 1000}`;
}

/** Such as "5+2 · Rated". */
export function termsLabel(terms: { clock: Clock; rated: boolean }): string {
  return `${clockLabel(terms.clock)} · ${t(terms.rated ? 'common.rated' : 'common.casual')}`;
}

/** Such as "Ada wins" or "Draw". */
export function resultHeadline(result: Outcome, players: readonly (Player | string | null)[]): string {
  const winner = result.winner == null ? null : players[result.winner];
  if (winner) return t('common.result.wins', { name: typeof winner === 'string' ? winner : playerName(winner) });
  return t(result.reason === 'aborted' ? 'common.result.aborted' : 'common.result.draw');
}

/** Such as "by resignation". With a `seat`, it follows that side's own result, such as "You lost". */
export function resultReason(result: Outcome, seat?: Seat): string {
  const ofLoss = `common.lossReason.${result.reason}`;
  if (seat !== undefined && result.winner === 1 - seat && te(ofLoss)) return t(ofLoss);
  const ofDraw = `common.drawReason.${result.reason}`;
  const key = result.winner == null && te(ofDraw) ? ofDraw : `common.reason.${result.reason}`;
  return te(key) ? t(key) : result.reason;
}

export function errorText(error: unknown): string {
  if (!(error instanceof Refused)) return t('errors.unexpected');
  const key = `errors.${error.code}`;
  return te(key) ? t(key, { seconds: Math.ceil(error.retryAfterMs / 1000), detail: error.message }) : error.message;
}
