/** What the site knows of games without asking the server. The games on offer are in `catalogue.ts`. */

import type { Clock, OpeningRule } from './protocol';

/** Games that are drawn alike. Every game that is not built in is a game file, which describes its own picture. */
export type Family = 'tictactoe' | 'gomoku' | 'snake' | 'file';

const FAMILIES = new Map<string, Family>([
  ['gomoku', 'gomoku'],
  ['gomoku-standard', 'gomoku'],
  ['renju', 'gomoku'],
  ['tictactoe', 'tictactoe'],
  ['snake', 'snake'],
  ['snake-wide', 'snake'],
]);

/** In the order that the site shows them. */
export const BUILT_IN_GAMES = [...FAMILIES.keys()];
export const GOMOKU_GAMES = BUILT_IN_GAMES.filter((game) => familyOf(game) === 'gomoku');
export const DEFAULT_GAME = 'gomoku';
/** The rules that the site can guide a player through. */
export const OPENING_RULES: OpeningRule[] = ['swap2', 'taraguchi10'];

export function familyOf(game: string): Family {
  return FAMILIES.get(game) ?? 'file';
}

/** Whether this could name a game, on this server or any other. */
export function isGameId(id: unknown): id is string {
  return typeof id === 'string' && /^[a-z\d-]{1,32}$/.test(id);
}

export function hasChoiceOfSize(game: string): boolean {
  return game === 'gomoku' || game === 'gomoku-standard';
}

export function isRealTime(clock: Clock): clock is { tick_ms: number } {
  return 'tick_ms' in clock;
}
