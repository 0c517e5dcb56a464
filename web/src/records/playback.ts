import { computed, reactive, ref, watch, watchEffect } from 'vue';

export const SPEEDS = [0.5, 1, 2, 4] as const;

export interface Playback {
  /** How many turns are on the board, from 0 to `length`. */
  readonly turn: number;
  readonly length: number;
  readonly playing: boolean;
  readonly stepMs: number;
  readonly speed: number;
  setSpeed(speed: number): void;
  /** Goes to a turn and pauses there. */
  seek(turn: number): void;
  toggle(): void;
}

/** A place in a finished game. It opens on the final position, and playing from there starts over. */
export function usePlayback(history: () => unknown[], normalStepMs: number): Playback {
  const length = computed(() => history().length);
  const turn = ref(length.value);
  const playing = ref(false);
  const speed = ref(1);
  const stepMs = computed(() => normalStepMs / speed.value);

  watch(history, () => seek(Infinity));
  watchEffect((onStop) => {
    if (!playing.value) return;
    const timer = setInterval(advance, stepMs.value);
    onStop(() => clearInterval(timer));
  });

  function advance(): void {
    turn.value++;
    playing.value = turn.value < length.value;
  }

  function seek(target: number): void {
    playing.value = false;
    turn.value = Math.min(Math.max(target, 0), length.value);
  }

  function toggle(): void {
    playing.value = !playing.value && length.value > 0;
    if (!playing.value) return;
    if (turn.value === length.value) turn.value = 0;
    else advance();
  }

  function setSpeed(chosen: number): void {
    speed.value = chosen;
  }

  return reactive({ turn, length, playing, stepMs, speed, setSpeed, seek, toggle });
}
