import { ref, watchEffect, type Ref } from 'vue';

/** `performance.now()`, refreshed this often while `active`. */
export function useNow(everyMs: number, active: () => boolean = () => true): Ref<number> {
  const now = ref(performance.now());
  watchEffect((onStop) => {
    if (!active()) return;
    now.value = performance.now();
    const timer = setInterval(() => (now.value = performance.now()), everyMs);
    onStop(() => clearInterval(timer));
  });
  return now;
}
