import { reactive, ref, shallowRef, watchEffect } from 'vue';

export interface Loading<T> {
  readonly data: T | null;
  readonly error: unknown;
  retry(): void;
}

/** Runs `load` now, and again whenever something that it reads before its first `await` changes. */
export function useLoading<T>(load: () => Promise<T>): Loading<T> {
  const data = shallowRef<T | null>(null);
  const error = shallowRef<unknown>(null);
  const attempt = ref(0);
  watchEffect((onStale) => {
    void attempt.value;
    let current = true;
    onStale(() => (current = false));
    data.value = error.value = null;
    load().then(
      (loaded) => current && (data.value = loaded),
      (failure: unknown) => current && (error.value = failure),
    );
  });
  return reactive({ data, error, retry: () => attempt.value++ }) as Loading<T>;
}
