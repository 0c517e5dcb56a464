/** A room's state kept current from its events, with its countdowns fixed to this page's own clock. */

import { applyTurn } from '../board/position';
import type { Message, OpenOffer, Seat, State } from '../protocol';
import { withLatestLines, withLine } from './chatLines';

/** Times are from `performance.now()`. */
export interface RoomView extends State {
  clocksAt: number;
  firstMoveDue: number | null;
  forfeitDue: [number | null, number | null];
  /** When the connection was lost, until the next `state`. */
  cutOffAt: number | null;
  /** The viewer's draw offer was declined or lapsed, and they have not moved since. */
  drawDeclined: boolean;
  /** The room closed while it was waiting, so there was no game. */
  cancelled: boolean;
}

function due(inMs: number | null | undefined, now: number): number | null {
  return inMs == null ? null : now + inMs;
}

function withSeat<T>(pair: [T, T], seat: Seat, value: T): [T, T] {
  return seat === 0 ? [value, pair[1]] : [pair[0], value];
}

/** `before` is the page's last view of the room, which knows some things that a `state` leaves out. */
export function viewOf(state: State, now: number, before?: RoomView): RoomView {
  const forfeitDue: RoomView['forfeitDue'] = [due(state.forfeit_in_ms[0], now), due(state.forfeit_in_ms[1], now)];
  const hasMovedSince = state.history.slice(before?.turn).some((moves) => state.seat != null && moves[state.seat]);
  return {
    ...state,
    chat: withLatestLines(before?.chat ?? [], state.chat),
    clocksAt: now,
    firstMoveDue: due(state.first_move_in_ms, now),
    forfeitDue,
    cutOffAt: null,
    drawDeclined: Boolean(before?.drawDeclined) && !hasMovedSince,
    cancelled: state.status === 'finished' && state.players.includes(null),
  };
}

export function opponentsOffer(view: RoomView): OpenOffer | undefined {
  return view.offers.find(({ seat }) => seat !== view.seat);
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
        view: event.view,
        picture: event.picture,
        legal_moves: event.legal_moves,
        history: [...view.history, event.moves],
        turn: event.turn + 1,
        to_move: event.to_move,
        pending: null,
        clocks: event.clocks,
        clocksAt: now,
        running: event.running,
        firstMoveDue: due(event.first_move_in_ms, now),
        drawDeclined: view.drawDeclined && view.seat != null && !event.moves[view.seat],
      };
    case 'committed': {
      const clocks = withSeat(view.clocks, event.seat, remainingMs(view, event.seat, now));
      return { ...view, clocks, to_move: view.to_move.filter((seat) => seat !== event.seat) };
    }
    case 'ended': {
      const { result, clocks, ratings = null, forfeit_cause, forfeit_code } = event;
      const stopped = { to_move: [], running: false, pending: null, offers: [], firstMoveDue: null };
      return {
        ...view,
        ...stopped,
        status: 'finished',
        result,
        clocks,
        ratings,
        forfeit_cause,
        forfeit_code,
        bot_wait: null,
        forfeitDue: [null, null],
        cancelled: view.status === 'waiting',
      };
    }
    case 'offered':
      return { ...view, offers: [...view.offers, { seat: event.seat, offer: event.offer }] };
    case 'declined':
      return {
        ...view,
        offers: view.offers.filter(({ seat, offer }) => seat !== event.seat || offer !== event.offer),
        drawDeclined: view.drawDeclined || (event.offer === 'draw' && event.seat === view.seat),
      };
    case 'rematched':
      return { ...view, next_room: event.next_room, offers: [] };
    case 'presence':
      return {
        ...view,
        connected: withSeat(view.connected, event.seat, event.connected),
        forfeitDue: withSeat(view.forfeitDue, event.seat, due(event.forfeit_in_ms, now)),
      };
    case 'chat':
      return { ...view, chat: withLine(view.chat, { from: event.from, text: event.text }) };
    default:
      return view;
  }
}
