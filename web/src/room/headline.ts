import type { RoomState } from 'boardwire';
import { isRealTime } from '../games';
import { t } from '../i18n';
import { playerName, resultHeadline } from '../labels';

/** Whether the game is held up by this player. A snake in real time goes on without them. */
export function needsMove(room: RoomState, hasChosen: boolean): boolean {
  const underWay = isRealTime(room.clock) && room.running;
  return room.to_move.some((seat) => seat === room.seat) && !hasChosen && !underWay;
}

/** Where the game stands, in a few words. */
export function headline(room: RoomState, hasChosen: boolean): string {
  if (room.result) return resultHeadline(room.result, room.players, room.seat);
  const invited = room.reserved?.filter((player, seat) => player && !room.players[seat]) ?? [];
  if (invited[0] && room.seat != null) return t('invitation.waitingFor', { name: playerName(invited[0]) });
  if (invited[0]) return t('invitation.notBegun');
  if (room.status === 'waiting') return t(room.players.includes(null) ? 'room.waiting' : 'room.waitingForHost');
  if (needsMove(room, hasChosen)) return t('room.yourMove');
  if (isRealTime(room.clock) && room.running) return t(room.seat == null ? 'room.realTime' : 'room.steer');
  if (room.bot_wait) return t('referee.waitingForBot');
  if (room.seat != null) return t('room.waitingForOpponent');

  const [seat, another] = room.to_move;
  const mover = seat === undefined || another !== undefined ? null : room.players[seat];
  if (mover) return t('room.toMove', { name: playerName(mover) });
  return another === undefined ? '' : t('room.bothChoosing');
}
