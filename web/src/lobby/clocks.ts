import { familyOf } from '../board/position';
import type { Clock } from '../protocol';

function withIncrement(minutes: number, seconds: number): Clock {
  return { initial_ms: Math.round(minutes * 60_000), increment_ms: Math.round(seconds * 1000) };
}

/** The first of each is the server's default, so that a browser meets a terminal that names no clock. */
const PRESETS: Record<ReturnType<typeof familyOf>, [Clock, ...Clock[]]> = {
  tictactoe: [{ per_move_ms: 30_000 }, { per_move_ms: 10_000 }, { per_move_ms: 3_000 }],
  gomoku: [
    withIncrement(5, 2),
    withIncrement(1, 1),
    withIncrement(3, 2),
    withIncrement(10, 5),
    { per_move_ms: 30_000 },
  ],
  snake: [{ per_move_ms: 5_000 }, { per_move_ms: 2_000 }, { tick_ms: 400 }, { tick_ms: 250 }],
};

export function presetClocks(game: string): [Clock, ...Clock[]] {
  return PRESETS[familyOf(game)];
}

export const CUSTOM_CLOCK = -1;

/** `clock` is an index into the game's presets, or `CUSTOM_CLOCK`. */
export const firstClockChoice = { clock: 0, minutes: 15, incrementSeconds: 10 };

export function chosenClock(choice: typeof firstClockChoice & { game: string }): Clock {
  return presetClocks(choice.game)[choice.clock] ?? withIncrement(choice.minutes, choice.incrementSeconds);
}
