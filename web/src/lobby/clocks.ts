import { gameInfo } from '../catalogue';
import { type Family, familyOf } from '../games';
import { clockLabel } from '../labels';
import type { Clock } from '../protocol';

function withIncrement(minutes: number, seconds: number): Clock {
  return { initial_ms: Math.round(minutes * 60_000), increment_ms: Math.round(seconds * 1000) };
}

const PRESETS: Record<Family, Clock[]> = {
  tictactoe: [{ per_move_ms: 30_000 }, { per_move_ms: 10_000 }, { per_move_ms: 3_000 }],
  gomoku: [
    withIncrement(5, 2),
    withIncrement(1, 1),
    withIncrement(3, 2),
    withIncrement(10, 5),
    { per_move_ms: 30_000 },
  ],
  snake: [{ per_move_ms: 5_000 }, { per_move_ms: 2_000 }, { tick_ms: 400 }, { tick_ms: 250 }],
  file: [{ per_move_ms: 30_000 }, { per_move_ms: 10_000 }, withIncrement(3, 2), withIncrement(10, 5)],
};

/** The first is the server's default, so that a browser meets a terminal that names no clock. */
export function presetClocks(game: string): Clock[] {
  const [usual, presets] = [gameInfo(game)?.clock, PRESETS[familyOf(game)]];
  return usual ? [usual, ...presets.filter((clock) => clockLabel(clock) !== clockLabel(usual))] : presets;
}

export const CUSTOM_CLOCK = -1;

/** `clock` is an index into the game's presets, or `CUSTOM_CLOCK`. */
export const firstClockChoice = { clock: 0, minutes: 15, incrementSeconds: 10 };

export function chosenClock(choice: typeof firstClockChoice & { game: string }): Clock {
  return presetClocks(choice.game)[choice.clock] ?? withIncrement(choice.minutes, choice.incrementSeconds);
}
