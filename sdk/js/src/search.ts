/** The search for an opponent, which outlives the tickets that dropped connections lose. */

import { BoardwireError, hasCode } from './error.js';
import type { Outbox, Sending } from './outbox.js';
import type { Queue, Request, State, Ticket } from './protocol.js';
import type { Room } from './room.js';

/** The server closes a socket that has been silent for 35 s, so nothing that was sent on it comes later than this. */
const LATEST_DELIVERY_MS = 60_000;

interface Search {
  terms: Queue;
  /** The terms as the server understood them, once it has answered the latest request. */
  ticket?: Ticket;
  /** The server may have heard of it, so a new game may be its doing. */
  isSent: boolean;
  /** The server has given it a ticket. */
  isQueued?: boolean;
  /** The application has asked to leave the queue, so only a game that has already begun can still come of it. */
  isLeaving?: boolean;
  found: Promise<Room>;
  resolve(room: Room): void;
  reject(error: unknown): void;
}

interface Context {
  /** Whether the client is online, and knows every room that the player has a seat in. */
  isUpToDate(): boolean;
  /** A bot keeps its ticket when it takes another seat. */
  isBot(): boolean;
  ticket(): Ticket | null;
  setTicket(ticket: Ticket | null): void;
}

/** Reads the terms as the server does: with defaults, and without unknown fields. */
function fits(terms: Queue, given: Ticket | State): boolean {
  const clock = new Map(Object.entries(terms.clock ?? given.clock));
  return (
    terms.game === given.game &&
    !terms.rated === !given.rated &&
    (terms.opening_rule ?? null) === (given.opening_rule ?? null) &&
    Object.entries(given.clock).every(([field, ms]) => (clock.get(field) ?? 0) === ms)
  );
}

const wanted = ({ ticket, terms }: Search): Queue => ticket ?? terms;

export function createSearch(outbox: Outbox, context: Context) {
  let search: Search | undefined;
  /** Unanswered requests on lost connections, which a stalled socket may still deliver. */
  let lost: { terms: Queue; until: number }[] = [];

  /** Sent again later, an older request would undo a newer. */
  const withdrawRequests = (): void => outbox.withdraw(({ type }) => type === 'queue' || type === 'unqueue');

  function finish(outcome: Room | BoardwireError): void {
    const over = search;
    search = undefined;
    outbox.withdraw(({ type }) => type === 'queue');
    if (!(outcome instanceof BoardwireError)) return over?.resolve(outcome);
    // An application that calls a search off need not catch that.
    if (hasCode(outcome, 'cancelled', 'closed')) over?.found.catch(() => undefined);
    over?.reject(outcome);
  }

  const cancel = (why: string): void => finish(new BoardwireError('cancelled', why));

  function ask(asking: Search, sending?: Sending): void {
    asking.ticket = undefined;
    const holdWhile = (): boolean => !context.isUpToDate();
    outbox.send({ ...asking.terms, type: 'queue' }, { ...sending, holdWhile }).catch((error: BoardwireError) => {
      if (search !== asking) return;
      finish(error);
      if (asking.isQueued) context.setTicket(null);
    });
  }

  function askAgain(): void {
    if (search && !search.isLeaving && !outbox.has('queue')) ask(search, { timeoutMs: Infinity, inDoubt: true });
  }

  /** Whether a lost request explains this ticket. With no search it is withdrawn, or it would give an unwanted game. */
  function takeIfLate(ticket: Ticket | null): boolean {
    const late = ticket && lost.find(({ terms, until }) => until > performance.now() && fits(terms, ticket));
    if (!late) return false;
    lost = lost.filter((other) => other !== late);
    if (!search) outbox.send({ type: 'unqueue' }).catch(() => undefined);
    return true;
  }

  return {
    askAgain,
    close: finish,

    queue(terms: Queue): Promise<Room> {
      cancel('a newer search replaced this one');
      withdrawRequests();
      const next = { terms: { ...terms }, isSent: context.isUpToDate() } as Search;
      next.found = new Promise((resolve, reject) => Object.assign(next, { resolve, reject }));
      ask((search = next));
      return next.found;
    },

    async unqueue(): Promise<void> {
      const leaving = search;
      if (leaving) leaving.isLeaving = true;
      outbox.withdraw(({ type }) => type === 'queue');
      try {
        await outbox.send({ type: 'unqueue' });
      } catch (error) {
        // Too late: the search has found its game.
        if (!hasCode(error, 'already_playing')) throw error;
      } finally {
        if (search === leaving) cancel('the search was called off');
        if (!search) context.setTicket(null);
      }
    },

    /** The server gave or withdrew a ticket, perhaps for another of the player's connections. */
    ticketChanged(ticket: Ticket | null, isAnswer: boolean): void {
      const isLate = !isAnswer && takeIfLate(ticket);
      if (search && isAnswer) Object.assign(search, { isQueued: true, ticket });
      else if (search?.isQueued && !(ticket && fits(wanted(search), ticket))) {
        if (isLate) askAgain();
        else cancel('the ticket was withdrawn');
      }
      context.setTicket(ticket);
    },

    /** The player has a new seat. `isAskedFor` if it is known to come from elsewhere than the queue. */
    seated(room: Room, isAskedFor: boolean): void {
      const state = room.getSnapshot();
      const isMatch = (terms: Queue | null): boolean =>
        terms !== null && !isAskedFor && !state.tournament && state.status !== 'waiting' && fits(terms, state);
      const hadTicket = isMatch(context.ticket());
      if (search?.isSent && isMatch(wanted(search))) finish(room);
      else if (search?.isSent && !context.isBot()) cancel('the player took another seat');
      else if (context.isBot() && !hadTicket) return;
      context.setTicket(null);
    },

    dropped(unanswered: Request[]): void {
      const now = performance.now();
      lost = lost.filter(({ until }) => until > now);
      for (const terms of unanswered) if (terms.type === 'queue') lost.push({ terms, until: now + LATEST_DELIVERY_MS });
    },

    /** A new connection is up to date, and the server holds `ticket`. */
    resume(ticket: Ticket | null): void {
      takeIfLate(ticket);
      if (search?.isSent && ticket && fits(wanted(search), ticket)) {
        // Asking again could give a bot a second game, if this ticket were matched meanwhile.
        Object.assign(search, { isQueued: true, ticket });
        outbox.withdraw(({ type }) => type === 'queue');
      } else askAgain();
      if (search) search.isSent = true;
      outbox.flush();
    },
  };
}
