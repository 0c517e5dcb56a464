/** A room's state, kept current from its events. Nothing here modifies a state. */

import { applyTurn } from './board.js';
import { withLatestLines, withLine } from './chat.js';
import type { Message, Seat, State } from './protocol.js';

/** The protocol's `state` as it is now, with up to 200 lines of chat. `pending` has your move as soon as you choose it. */
export interface RoomState extends Readonly<State> {
  /** A move or a step is awaited from you, and you have not chosen one. */
  readonly my_turn: boolean;
  /** The `performance.now()` at which `clocks`, `first_move_in_ms` and `forfeit_in_ms` held. */
  readonly as_of: number;
  /** The client is cut off from the room, so it may have changed. Its times stand still meanwhile. */
  readonly stale: boolean;
  /** Your offer of a draw was declined or lapsed, and you have not moved since. */
  readonly draw_declined: boolean;
  /** The room closed without a game to keep. */
  readonly cancelled: boolean;
}

type Pair<T> = [T, T];

function withSeat<T>(pair: Pair<T>, seat: Seat, value: T): Pair<T> {
  return seat === 0 ? [value, pair[1]] : [pair[0], value];
}

export function isAwaited({ status, seat, to_move }: State): boolean {
  return status === 'playing' && seat != null && to_move.includes(seat);
}

export function isOpenSeat({ seat, status }: State): boolean {
  return seat != null && status !== 'finished';
}

export function isCountingDown(state: RoomState): boolean {
  return !state.stale && (state.running || [state.first_move_in_ms, ...state.forfeit_in_ms].some((ms) => ms != null));
}

/** The same state with its times as they are at `now`, which is a `performance.now()`. */
export function countDown(state: RoomState, now: number = performance.now()): RoomState {
  const as_of = Math.max(state.as_of, Math.round(now));
  const passed = state.stale ? 0 : as_of - state.as_of;
  const left = (ms: number | null): number | null => (ms == null ? null : Math.max(0, ms - passed));
  const clock = (seat: Seat): number =>
    Math.max(0, state.clocks[seat] - (state.running && state.to_move.includes(seat) ? passed : 0));
  return {
    ...state,
    as_of,
    clocks: [clock(0), clock(1)],
    first_move_in_ms: left(state.first_move_in_ms),
    forfeit_in_ms: [left(state.forfeit_in_ms[0]), left(state.forfeit_in_ms[1])],
  };
}

/** `before` knows some things that a `state` leaves out. */
export function roomStateOf(state: State, before?: RoomState): RoomState {
  const { seat, history } = state;
  const hasMovedSince = seat != null && history.slice(before?.turn).some((moves) => moves[seat]);
  return {
    ...state,
    chat: withLatestLines(before?.chat ?? [], state.chat),
    my_turn: false,
    as_of: Math.round(performance.now()),
    stale: false,
    draw_declined: Boolean(before?.draw_declined) && !hasMovedSince,
    cancelled: state.status === 'finished' && (state.players.includes(null) || Boolean(before?.cancelled)),
  };
}

function finished(state: RoomState): RoomState {
  return {
    ...state,
    status: 'finished',
    to_move: [],
    legal_moves: state.legal_moves && [],
    opening_options: undefined,
    pending: null,
    running: false,
    first_move_in_ms: null,
    forfeit_in_ms: [null, null],
    bot_wait: undefined,
    offers: [],
  };
}

/** The server forgets a room that left no record, so one that it no longer knows was aborted. */
export function forgotten(state: RoomState): RoomState {
  if (state.result) return { ...state, stale: false };
  return { ...finished(state), result: { winner: null, reason: 'aborted' }, cancelled: true, stale: false };
}

export function afterEvent(before: RoomState, event: Message): RoomState {
  const state = countDown(before);
  switch (event.type) {
    case 'moved': {
      const { moves, to_move, clocks, running, first_move_in_ms, view, picture, legal_moves, forbidden } = event;
      const board = { ...applyTurn(state.board, moves, event.grew), forbidden };
      if (!forbidden) delete board.forbidden;
      return {
        ...state,
        ...{ board, to_move, clocks, running, first_move_in_ms, view, picture, legal_moves },
        history: [...state.history, moves],
        turn: event.turn + 1,
        pending: null,
        draw_declined: state.draw_declined && state.seat != null && !moves[state.seat],
      };
    }
    case 'committed':
      return {
        ...state,
        to_move: state.to_move.filter((seat) => seat !== event.seat),
        legal_moves: state.legal_moves && (event.seat === state.seat ? [] : state.legal_moves),
      };
    case 'ended': {
      const { result, clocks, ratings = null, forfeit_cause, forfeit_code } = event;
      const cancelled = state.status === 'waiting';
      return { ...finished(state), result, clocks, ratings, forfeit_cause, forfeit_code, cancelled };
    }
    case 'offered':
    case 'declined': {
      const { type, seat, offer } = event;
      const others = state.offers.filter((open) => open.seat !== seat || open.offer !== offer);
      if (type === 'offered') return { ...state, offers: [...others, { seat, offer }] };
      return {
        ...state,
        offers: others,
        draw_declined: state.draw_declined || (offer === 'draw' && seat === state.seat),
      };
    }
    case 'rematched':
      return { ...state, next_room: event.next_room, offers: [] };
    case 'presence':
      return {
        ...state,
        connected: withSeat(state.connected, event.seat, event.connected),
        forfeit_in_ms: withSeat(state.forfeit_in_ms, event.seat, event.forfeit_in_ms),
      };
    case 'chat':
      return { ...state, chat: withLine(state.chat, { from: event.from, text: event.text }) };
    default:
      return before;
  }
}
