/** A client for a Boardwire server, which reconnects, resumes and resends by itself. Start with `connect`. */

export { applyTurn } from './board.js';
export { connect, type Client, type ClientState } from './client.js';
export { BoardwireError } from './error.js';
export type { Options } from './options.js';
export type { Board, Cell, Direction, Invitation, Move, Outcome, Player, Seat, Ticket } from './protocol.js';
export type { Room } from './room.js';
export { countDown, type RoomState } from './state.js';
export type { Store } from './store.js';
