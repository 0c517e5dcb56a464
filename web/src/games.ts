import type { Clock } from './protocol';

export const GAMES = ['gomoku', 'gomoku-standard', 'renju', 'tictactoe', 'snake', 'snake-wide'] as const;
export type Game = (typeof GAMES)[number];

export function isGame(id: unknown): id is Game {
  return GAMES.includes(id as Game);
}

export function hasChoiceOfSize(game: string): boolean {
  return game === 'gomoku' || game === 'gomoku-standard';
}

export function isRealTime(clock: Clock): clock is { tick_ms: number } {
  return 'tick_ms' in clock;
}
