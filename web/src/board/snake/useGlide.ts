import { onBeforeUnmount, type Ref, ref, shallowRef, watch } from 'vue';
import type { Board } from '../../protocol';
import { sameCell, SEATS } from '../position';

/** Runs `progress` from 0 to 1 whenever the snakes take one step from `before`. Any other change is a jump. */
export function useGlide(board: () => Board, stepMs: () => number): { before: Ref<Board>; progress: Ref<number> } {
  const before = shallowRef(board());
  const progress = ref(1);
  const stillness = matchMedia('(prefers-reduced-motion: reduce)');
  let frame = 0;

  function advance(startedAt: number): void {
    progress.value = Math.min(1, (performance.now() - startedAt) / Math.max(1, stepMs()));
    if (progress.value < 1) frame = requestAnimationFrame(() => advance(startedAt));
  }

  watch(board, (next, previous) => {
    cancelAnimationFrame(frame);
    const glides = isOneStep(previous, next) && !stillness.matches;
    before.value = glides ? previous : next;
    if (glides) advance(performance.now());
    else progress.value = 1;
  });
  onBeforeUnmount(() => cancelAnimationFrame(frame));
  return { before, progress };
}

function isOneStep(from: Board, to: Board): boolean {
  return SEATS.every((seat) => {
    const neck = to.snakes?.[seat][1];
    return neck !== undefined && sameCell(neck, from.snakes?.[seat][0]);
  });
}
