/** The client, which routes each message to its request, its room or the search, and picks up after a reconnection. */

import { openConnection } from './connection.js';
import { BoardwireError } from './error.js';
import { settingsOf, type Options } from './options.js';
import { createOutbox, type Sending } from './outbox.js';
import type { Create, Invitation, Message, Player, Queue, Request, State, Ticket, Welcome } from './protocol.js';
import { followRoom, type FollowedRoom, type Room } from './room.js';
import { createSearch } from './search.js';
import { isOpenSeat } from './state.js';
import { callListener, createStore, type Store } from './store.js';
import { Timer } from './timer.js';

/** A `state` follows `welcome` for each of its rooms, unless the room closes just then. */
const STATES_WITHIN_MS = 2_000;

/** What the player is doing on the server. */
export interface ClientState {
  /** `closed` is final. */
  readonly status: 'connecting' | 'online' | 'reconnecting' | 'closed';
  /** Why the client is closed. */
  readonly error: BoardwireError | null;
  readonly player: Player | null;
  /** Keep it, and connect with it later to be the same player. */
  readonly token: string | null;
  /** What the player is queueing for. */
  readonly ticket: Ticket | null;
  /** The seats that are reserved for the player. */
  readonly invitations: readonly Invitation[];
  /** The rooms that the client follows, oldest first. A rematch or a tournament's game appears here unasked. */
  readonly rooms: readonly Room[];
}

/** One player's connection to a server. A request that fails rejects with a `BoardwireError`. */
export interface Client extends Store<ClientState> {
  /** Resolves once the client is online, and `rooms` has every room that the player has a seat in. */
  ready: () => Promise<ClientState>;
  /** Looks for an opponent, and resolves once there is a game. It replaces an earlier search. */
  queue: (terms: Queue) => Promise<Room>;
  /** Calls the search off, so that `queue` rejects with `cancelled`. If it is too late, `queue` still gives its game. */
  unqueue: () => Promise<void>;
  /** Opens a room: for a friend to join, against a bot, or as a challenge. */
  create: (terms: Create) => Promise<Room>;
  /** Takes the free seat of a room, or accepts the invitation to it. */
  join: (room: string) => Promise<Room>;
  /** Follows a waiting, live or finished room until it is left. */
  watch: (room: string) => Promise<Room>;
  declineInvitation: (room: string) => Promise<void>;
  /** Sends any request of the protocol, again if need be, and resolves with its answer. */
  request: (request: Request) => Promise<Message>;
  /** Calls `listener` with each of the server's messages, once the snapshots have it. Returns the function that stops it. */
  onMessage: (listener: (message: Message) => void) => () => void;
  /** Disconnects for good. It does not resign. */
  close: () => void;
}

/** A message's own fields. */
function bodyOf<T>(message: T & Message): T {
  const body: Partial<Pick<Message, 'type' | 're'>> = { ...message };
  delete body.type;
  delete body.re;
  return body as T;
}

/**
 * Connects to the server at `url`, such as `https://games.example` or `127.0.0.1:8080`. It returns at once, and requests
 * wait for the connection.
 */
export function connect(url: string | URL, options: Options): Client {
  const settings = settingsOf(url, options);
  const { store, set, end } = createStore<ClientState>({
    status: 'connecting',
    error: null,
    player: null,
    token: settings.token || null,
    ticket: null,
    invitations: [],
    rooms: [],
  });
  const { getSnapshot } = store;
  const listeners = new Set<(message: Message) => void>();
  const followed = new Map<string, FollowedRoom>();
  /** The rooms that answered requests, which may have been dropped by the time that their callers resume. */
  const answers = new WeakMap<Message, Room>();
  /** New seats that the search has yet to hear of, and whether each came of a `create`, a `join` or a rematch. */
  const newSeats = new Map<Room, boolean>();
  const statesDue = new Timer();
  /** From a `welcome` until the client is up to date: the player's rooms that it has no state of. */
  let unknownRooms: Set<string> | undefined;

  const isUpToDate = (): boolean => getSnapshot().status === 'online' && !unknownRooms;
  const outbox = createOutbox(settings, (request) => connection.send(request));
  const search = createSearch(outbox, {
    isUpToDate,
    isBot: () => Boolean(getSnapshot().player?.bot),
    ticket: () => getSnapshot().ticket,
    setTicket: (ticket) => ticket !== getSnapshot().ticket && update({ ticket }),
  });
  const connection = openConnection(settings, { received, dropped, refused: close });

  function update(changes?: Partial<ClientState>): void {
    if (getSnapshot().status !== 'closed') set({ ...getSnapshot(), ...changes });
  }

  function listRooms(): void {
    update({ rooms: [...followed.values()].map(({ room }) => room) });
  }

  function drop(id: string): void {
    const room = followed.get(id);
    if (!room) return;
    followed.delete(id);
    room.end(new BoardwireError('closed', 'the room is no longer followed'));
    listRooms();
  }

  function send(request: Request, sending?: Sending): Promise<Message> {
    const leaving = request.type === 'leave' && followed.get(request.room)?.room.getSnapshot();
    // Only giving up a seat can be refused.
    if (leaving && !isOpenSeat(leaving)) drop(leaving.room);
    const answer = outbox.send(request, sending);
    // A request that times out has no message to set things going again.
    answer.catch(catchUp);
    return answer;
  }

  function welcomed({ player, token, rooms, ticket }: Welcome): void {
    const unknown = new Set(rooms.filter((id) => !followed.has(id)));
    unknownRooms = unknown;
    outbox.welcomed();
    // The server resumes only seats in open rooms: not what was being watched, nor a game that has since ended.
    for (const [id, room] of followed) if (!rooms.includes(id)) room.fetch();
    statesDue.start(STATES_WITHIN_MS, () => {
      for (const room of followed.values()) if (room.room.getSnapshot().stale) room.fetch();
      for (const room of unknown) {
        outbox.send({ type: 'watch', room }).catch(() => unknown.delete(room) && catchUp());
      }
    });
    update({ status: 'online', player, token, ticket, invitations: [] });
  }

  function takeState(state: State, answered?: Request): Room | undefined {
    let room = followed.get(state.room);
    const before = room?.room.getSnapshot();
    // It was on its way when the room was left.
    if (!room && !answered && state.seat == null) return;
    unknownRooms?.delete(state.room);
    if (room) room.replace(state);
    else followed.set(state.room, (room = followRoom(state, send, settings.refreshMs)));

    if (isOpenSeat(state) && before?.seat == null) {
      const isRematch = getSnapshot().rooms.some((other) => other.getSnapshot().next_room === state.room);
      newSeats.set(room.room, isRematch);
      dropFinishedRooms();
    }
    if (newSeats.has(room.room) && answered && answered.type !== 'watch') newSeats.set(room.room, true);
    // In an outage, a ticket's game can be aborted before it is heard of.
    if (!before && !answered && state.result?.reason === 'aborted') search.askAgain();
    if (!before) listRooms();
    return room.room;
  }

  /** The server stops telling of a finished game when the player takes another seat. A stale one is fetched first. */
  function dropFinishedRooms(): void {
    for (const [id, { room, isWatched }] of followed) {
      const { status, stale } = room.getSnapshot();
      if (status === 'finished' && !isWatched && !stale) drop(id);
    }
  }

  /** Tells the search of new seats, once it is known which of them were asked for, and ends a resumption. */
  function catchUp(): void {
    if (newSeats.size && outbox.has('create', 'join')) return;
    for (const [room, isAskedFor] of newSeats) {
      newSeats.delete(room);
      search.seated(room, isAskedFor);
    }
    if (!unknownRooms || unknownRooms.size) return;
    unknownRooms = undefined;
    search.resume(getSnapshot().ticket);
    update();
  }

  function received(message: Message): void {
    const answered = outbox.receive(message);
    if (message.type === 'welcome') welcomed(message);
    else if (message.type === 'queued') search.ticketChanged(bodyOf<Ticket>(message), Boolean(answered));
    else if (message.type === 'unqueued') search.ticketChanged(null, false);
    else if (message.type === 'state') {
      const room = takeState(bodyOf<State>(message), answered);
      if (room) answers.set(message, room);
    } else if (message.type === 'invitation' || message.type === 'invitation_closed') {
      const others = getSnapshot().invitations.filter(({ room }) => room !== message.room);
      update({ invitations: message.type === 'invitation' ? [...others, bodyOf<Invitation>(message)] : others });
    } else if (answered?.type === 'leave') {
      if (message.type === 'ok' || (message.type === 'error' && message.code === 'no_such_room')) drop(answered.room);
    } else if (message.type !== 'error' && 'room' in message) followed.get(message.room)?.apply(message);
    catchUp();
    for (const listener of [...listeners]) callListener(listener, message);
  }

  function dropped(code: number, refusal?: BoardwireError): void {
    unknownRooms = undefined;
    statesDue.stop();
    search.dropped(outbox.dropped(code, refusal));
    if (getSnapshot().status !== 'reconnecting') update({ status: 'reconnecting' });
    for (const room of followed.values()) room.cutOff();
  }

  function close(error: BoardwireError): void {
    if (getSnapshot().status === 'closed') return;
    connection.close();
    statesDue.stop();
    search.close(error);
    outbox.close(error);
    update({ status: 'closed', error, ticket: null });
    for (const room of followed.values()) {
      room.cutOff();
      room.end(error);
    }
    end(error);
  }

  async function request(request: Request): Promise<Message> {
    const answer = await send(request);
    const watched = request.type === 'watch' && answer.type === 'state' && followed.get(answer.room);
    if (watched) watched.isWatched = true;
    return answer;
  }

  const enter = async (entry: Request): Promise<Room> => answers.get(await request(entry)) as Room;

  return {
    ...store,
    async ready() {
      const deadline = new Timer();
      try {
        return await new Promise((resolve, reject) => {
          deadline.start(settings.timeoutMs, () => reject(outbox.unanswered()));
          store.until(isUpToDate).then(resolve, reject);
        });
      } finally {
        deadline.stop();
      }
    },
    queue: search.queue,
    unqueue: search.unqueue,
    create: (terms) => enter({ ...terms, type: 'create' }),
    join: (room) => enter({ type: 'join', room }),
    watch: (room) => enter({ type: 'watch', room }),
    declineInvitation: async (room) => void (await send({ type: 'leave', room })),
    request,
    onMessage(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    close: () => close(new BoardwireError('closed', 'the client was closed')),
  };
}
