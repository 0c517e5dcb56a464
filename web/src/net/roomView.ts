/** A room's state kept current from its events, with its countdowns fixed to this page's own clock. */

import { applyTurn } from '../board/position';
import type { Message, Seat, State } from '../wire';

const CHAT_LINES_KEPT = 200;

/** Times are from `performance.now()`. */
export interface RoomView extends State {
  clocksAt: number;
  firstMoveDue: number | null;
  forfeitDue: [number | null, number | null];
}

function due(inMs: number | null | undefined, now: number): number | null {
  return inMs == null ? null : now + inMs;
}

function withSeat<T>(pair: [T, T], seat: Seat, value: T): [T, T] {
  return seat === 0 ? [value, pair[1]] : [pair[0], value];
}

export function viewOf(state: State, now: number): RoomView {
  const forfeitDue: RoomView['forfeitDue'] = [due(state.forfeit_in_ms[0], now), due(state.forfeit_in_ms[1], now)];
  return { ...state, clocksAt: now, firstMoveDue: due(state.first_move_in_ms, now), forfeitDue };
}

export function remainingMs(view: RoomView, seat: Seat, now: number): number {
  const counting = view.running && view.to_move.includes(seat);
  return Math.max(0, view.clocks[seat] - (counting ? Math.max(0, now - view.clocksAt) : 0));
}

export function afterEvent(view: RoomView, event: Message, now: number): RoomView {
  switch (event.type) {
    case 'moved':
      return {
        ...view,
        board: { ...applyTurn(view.board, event.moves, event.grew), forbidden: event.forbidden },
        history: [...view.history, event.moves],
        turn: event.turn + 1,
        to_move: event.to_move,
        pending: null,
        clocks: event.clocks,
        clocksAt: now,
        running: event.running,
        firstMoveDue: due(event.first_move_in_ms, now),
      };
    case 'committed': {
      const clocks = withSeat(view.clocks, event.seat, remainingMs(view, event.seat, now));
      return { ...view, clocks, to_move: view.to_move.filter((seat) => seat !== event.seat) };
    }
    case 'ended': {
      const { result, clocks, ratings = null, forfeit_cause } = event;
      const stopped = { to_move: [], running: false, pending: null, offers: [], firstMoveDue: null };
      return {
        ...view,
        ...stopped,
        status: 'finished',
        result,
        clocks,
        ratings,
        forfeit_cause,
        forfeitDue: [null, null],
      };
    }
    case 'offered':
      return { ...view, offers: [...view.offers, { seat: event.seat, offer: event.offer }] };
    case 'declined':
      return { ...view, offers: view.offers.filter(({ seat, offer }) => seat !== event.seat || offer !== event.offer) };
    case 'rematched':
      return { ...view, next_room: event.next_room, offers: [] };
    case 'presence':
      return {
        ...view,
        connected: withSeat(view.connected, event.seat, event.connected),
        forfeitDue: withSeat(view.forfeitDue, event.seat, due(event.forfeit_in_ms, now)),
      };
    case 'chat':
      return { ...view, chat: [...view.chat, { from: event.from, text: event.text }].slice(-CHAT_LINES_KEPT) };
    default:
      return view;
  }
}
