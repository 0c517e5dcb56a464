/** One room that the client follows: its snapshots, and what the player does in it. */

import { BoardwireError, hasCode } from './error.js';
import type { Sending } from './outbox.js';
import type { Cell, Message, Move, Offer, OpeningChoice, Request, State } from './protocol.js';
import { afterEvent, countDown, forgotten, isAwaited, isCountingDown, roomStateOf, type RoomState } from './state.js';
import { createStore, type Store } from './store.js';
import { Timer } from './timer.js';

/** A room that the client follows. Iterating over it gives its latest snapshot after each change, until the game is over. */
export interface Room extends Store<RoomState>, AsyncIterable<RoomState> {
  /** Also the invitation code, and the record's id. */
  readonly id: string;
  /**
   * Makes a move, and keeps sending it until the server has it. Resolves with false if it came too late, as after a
   * resignation, and rejects if it is illegal. After thinking for a while, pass the snapshot that it was chosen on.
   */
  move: (move: Move, chosenOn?: RoomState) => Promise<boolean>;
  /** The move that passes, in renju with an opening rule. */
  pass: (chosenOn?: RoomState) => Promise<boolean>;
  /** Like `move`, for one of the state's `opening_options`. A bot may leave the choice to the server's engine. */
  step: (choice?: OpeningChoice, cells?: Cell[], chosenOn?: RoomState) => Promise<boolean>;
  resign: () => Promise<void>;
  /** Makes an offer, or accepts the same offer of the other seat's. */
  offer: (offer: Offer) => Promise<void>;
  /** Refuses the other seat's offer, or withdraws your offer of a rematch. */
  decline: (offer: Offer) => Promise<void>;
  chat: (text: string) => Promise<void>;
  /** Stops following the room, and gives up a seat in it if it is waiting. */
  leave: () => Promise<void>;
}

/** The client's side of a room. */
export interface FollowedRoom {
  room: Room;
  /** The application asked to watch it, so it is kept until it is left. */
  isWatched?: boolean;
  replace(state: State): void;
  apply(event: Message): void;
  cutOff(): void;
  /** Asks for the state, unless that is under way. */
  fetch(): void;
  end(why: BoardwireError): void;
}

/** The player's move or step, from when it is chosen until the game goes on. */
interface Choice {
  request: Request;
  point: string;
  outcome?: Promise<boolean>;
  isAnswered?: boolean;
}

/** Tells apart all the points of a game at which a player can be asked to choose. */
function pointOf(state: RoomState): string {
  return [state.status, state.turn, state.takebacks, state.opening_steps?.length].join();
}

function isPlayed(request: Request, { seat, history }: RoomState): boolean {
  return request.type === 'move' && seat != null && Boolean(history[request.turn]?.[seat]);
}

export function followRoom(
  first: State,
  send: (request: Request, sending?: Sending) => Promise<Message>,
  refreshMs: number,
): FollowedRoom {
  const id = first.room;
  const isRealTime = 'tick_ms' in first.clock;
  const refresh = new Timer();
  /** What the server has said, without the choice. */
  let known = roomStateOf(first);
  let choice: Choice | undefined;
  let fetching: AbortController | undefined;
  let hasEnded = false;
  const { store, set, end } = createStore(known);

  function update(state = known): void {
    known = state;
    if (choice?.point !== pointOf(state)) choice = undefined;
    const pending = choice?.request.type === 'move' ? choice.request.move : state.pending;
    if (refreshMs && !hasEnded && isCountingDown(state)) refresh.start(refreshMs, () => update(countDown(known)));
    else refresh.stop();
    set({ ...state, pending, my_turn: isAwaited(state) && !choice && !pending });
  }

  async function deliver(chosen: Choice): Promise<boolean> {
    chosen.isAnswered = false;
    try {
      await send(chosen.request, { timeoutMs: Infinity, once: isRealTime });
      return true;
    } catch (error) {
      // The event that says how the game went on is on its way. Until then the player is not asked again.
      if (hasCode(error, 'wrong_turn', 'game_over', 'no_such_room')) return false;
      // An application may close the client on seeing the result, which can come before the last move's `ok`.
      if (hasCode(error, 'closed')) return isPlayed(chosen.request, known);
      if (choice === chosen) {
        choice = undefined;
        update();
      }
      if (hasCode(error, 'offline', 'unavailable', 'rate_limited')) return false;
      throw error;
    } finally {
      chosen.isAnswered = true;
    }
  }

  async function choose(request: Request, chosenOn: RoomState): Promise<boolean> {
    if (isRealTime && known.stale) return false;
    const chosen: Choice = { request, point: pointOf(chosenOn) };
    if (choice?.outcome && choice.point === chosen.point) {
      if (JSON.stringify(choice.request) === JSON.stringify(request)) return choice.outcome;
      if (!isRealTime) throw new BoardwireError('already_moved', 'you have already moved this turn');
    }
    chosen.outcome = deliver(chosen);
    if (chosen.point === pointOf(known) && isAwaited(known)) {
      choice = chosen;
      update();
    }
    return chosen.outcome;
  }

  function cutOff(): void {
    if (!known.stale) update({ ...countDown(known), stale: true });
  }

  function fetch(): void {
    if (fetching) return;
    fetching = new AbortController();
    send({ type: 'watch', room: id }, { timeoutMs: Infinity, signal: fetching.signal }).catch(
      (error: BoardwireError) => {
        fetching = undefined;
        if (hasCode(error, 'no_such_room')) update(forgotten(known));
        else end(error);
      },
    );
  }

  function stopFetching(): void {
    fetching?.abort();
    fetching = undefined;
  }

  const ask = async (request: Request): Promise<void> => void (await send(request));
  const move: Room['move'] = (move, on = known) =>
    choose({ type: 'move', room: id, turn: on.turn, takebacks: on.takebacks, move }, on);

  update();
  return {
    room: {
      ...store,
      id,
      move,
      pass: (on) => move({ action: 'pass' }, on),
      step: (choice, cells, on = known) =>
        choose({ type: 'step', room: id, step: on.opening_steps?.length ?? 0, choice, cells }, on),
      resign: () => ask({ type: 'resign', room: id }),
      offer: (offer) => ask({ type: 'offer', room: id, offer, takebacks: known.takebacks }),
      decline: (offer) => ask({ type: 'decline', room: id, offer }),
      chat: (text) => ask({ type: 'chat', room: id, text }),
      leave: () => ask({ type: 'leave', room: id }),
      async *[Symbol.asyncIterator]() {
        let last: RoomState | undefined;
        while (last?.status !== 'finished') {
          try {
            await store.until((state) => state !== last);
          } catch (error) {
            if (hasCode(error, 'closed')) return;
            throw error;
          }
          yield (last = store.getSnapshot());
        }
      },
    },
    replace(state) {
      stopFetching();
      const next = roomStateOf(state, known);
      // A restart forgets a secret move. In real time the player must choose again, since that sets the snakes going.
      if (choice?.isAnswered && choice.point === pointOf(next) && isAwaited(next) && !next.pending) {
        if (isRealTime) choice = undefined;
        // If it is refused now, the player is asked again.
        else deliver(choice).catch(() => undefined);
      }
      update(next);
    },
    apply(event) {
      if (event.type === 'moved' && event.turn !== known.turn) {
        cutOff();
        return fetch();
      }
      const next = afterEvent(known, event);
      if (next !== known) update(next);
    },
    cutOff,
    fetch,
    end(why) {
      hasEnded = true;
      stopFetching();
      refresh.stop();
      end(why);
    },
  };
}
