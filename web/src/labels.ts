/** The protocol's values in the reader's language. */

import { BoardwireError } from 'boardwire';
import { type BoardInGame, cellName } from './board/notation';
import { isCell } from './board/position';
import { gameInfo } from './catalogue';
import { familyOf } from './games';
import { language, t, te } from './i18n';
import type { BotFailure, Clock, Move, Outcome, Player, Seat, State } from './protocol';

const BUILT_IN_BOT = /^b0a2d000-0000-4000-8000-00000000000([123])$/;
const DELETED = '00000000-0000-0000-0000-000000000000';

/** A game file's own text, in the reader's language if it has that. */
function textOfFile(game: string, text: 'name' | 'rules'): string | undefined {
  const info = gameInfo(game);
  const translations = Object.entries(info?.translations ?? {});
  const translated = translations.find(([tag, texts]) => tag.split('-')[0] === language.value && texts?.[text]);
  return translated?.[1]?.[text] ?? info?.[text];
}

/** A game that the server no longer has goes by its id. */
export function gameName(game: string): string {
  return familyOf(game) === 'file' ? textOfFile(game, 'name') || game : t(`common.games.${game}`);
}

export function gameRules(game: string): string {
  return familyOf(game) === 'file' ? (textOfFile(game, 'rules') ?? '') : t(`common.rules.${game}`);
}

export const isBuiltIn = ({ id }: Player): boolean => BUILT_IN_BOT.test(id);
export const isDeleted = ({ id }: Pick<Player, 'id'>): boolean => id === DELETED;

export function playerName(player: Pick<Player, 'id' | 'name'>): string {
  const level = BUILT_IN_BOT.exec(player.id)?.[1];
  if (level) return t(`common.builtIn.${level}`);
  return isDeleted(player) ? t('common.anonymous') : player.name;
}

/** Such as "Black". */
export function sideName(game: string, seat: Seat): string {
  return t(`board.side.${familyOf(game)}.${seat}`);
}

export function moveName(move: Move, on: BoardInGame): string {
  if (typeof move === 'string') return t(`board.direction.${move}`);
  if (isCell(move)) return cellName(move, on);
  return familyOf(on.game) === 'gomoku' ? t('board.pass') : move.action;
}

export function clockLabel(clock: Clock): string {
  if ('tick_ms' in clock) return t('common.clock.tick', { ms: clock.tick_ms });
  if ('per_move_ms' in clock) return t('common.clock.perMove', { seconds: clock.per_move_ms / 1000 });
  const initial = clock.initial_ms % 30_000 === 0 ? clock.initial_ms / 60_000 : `${clock.initial_ms / 1000}s`;
  return `${initial}+${clock.increment_ms / 1000}`;
}

/** Such as "5+2 · Rated", or "Swap2 · 5+2 · Rated". */
export function termsLabel({
  clock,
  rated,
  opening_rule: rule,
}: Pick<State, 'clock' | 'rated' | 'opening_rule'>): string {
  const ruleName = rule && (te(`opening.names.${rule}`) ? t(`opening.names.${rule}`) : rule);
  return [ruleName, clockLabel(clock), t(rated ? 'common.rated' : 'common.casual')].filter(Boolean).join(' · ');
}

/** The players, or names for them, by seat. */
type Named = readonly (Player | string | null | undefined)[];

function nameAt(players: Named, seat: number): string {
  const player = players[seat] ?? t('common.anonymous');
  return typeof player === 'string' ? player : playerName(player);
}

/** Such as "Ada wins" or "Draw", or "You win!" for the reader who sits in `seat`. */
export function resultHeadline({ winner, reason }: Outcome, players: Named, seat?: Seat | null): string {
  if (winner == null) return t(reason === 'aborted' ? 'common.result.aborted' : 'common.result.draw');
  return winner === seat ? t('room.youWin') : t('common.result.wins', { name: nameAt(players, winner) });
}

/** Such as "Bo resigned", or "you resigned" for the reader who sits in `seat`. */
export function resultReason({ winner, reason, text }: Outcome, players: Named, seat?: Seat | null): string {
  if (text) return text;
  const wording =
    winner == null ? 'drawReason' : seat == null ? 'reason' : winner === seat ? 'winReason' : 'lossReason';
  const key = [`common.${wording}.${reason}`, `common.reason.${reason}`].find((it) => te(it));
  return key ? t(key, { loser: winner == null ? '' : nameAt(players, 1 - winner) }) : reason;
}

/** A server of another release may send no code, or one that this page does not know. */
export function forfeitCause({ forfeit_code, forfeit_cause }: Pick<State, 'forfeit_code' | 'forfeit_cause'>): string {
  const key = `referee.cause.${forfeit_code}`;
  return te(key) ? t(key, { cause: forfeit_cause }) : (forfeit_cause ?? '');
}

/** The sandbox's own message is in English, so in another language the kind of fault comes first. */
export function failureText({ code, message }: Pick<BotFailure, 'code' | 'message'>): string {
  const cause = forfeitCause({ forfeit_code: code });
  return cause ? t('referee.failure', { cause, message }) : message;
}

/** An error may be given as its words. */
export function errorText(error: unknown): string {
  if (typeof error === 'string') return error;
  if (!(error instanceof BoardwireError)) return t('errors.unexpected');
  const key = `errors.${error.code === 'closed' ? 'offline' : error.code}`;
  return te(key) ? t(key, { seconds: Math.ceil(error.retryAfterMs / 1000), detail: error.message }) : error.message;
}
