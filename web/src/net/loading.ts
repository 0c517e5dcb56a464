import { computed, reactive, ref, shallowReactive, shallowRef, watchEffect } from 'vue';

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

export interface Page<T> {
  items: T[];
  next?: string | null;
}

export interface Pages<T> extends Loading<T[]> {
  readonly hasMore: boolean;
  more(): Promise<void>;
}

/** Like `useLoading`, for a listing whose further pages are added to its end. */
export function usePages<T>(load: (before: string | null) => Promise<Page<T>>): Pages<T> {
  const first = useLoading(async () => shallowReactive([await load(null)]));
  const next = computed(() => first.data?.at(-1)?.next);
  const more = async (): Promise<void> => {
    const [pages, before] = [first.data, next.value];
    if (!pages || !before) return;
    const page = await load(before);
    if (pages.at(-1)?.next === before) pages.push(page);
  };
  return reactive({
    data: computed(() => first.data?.flatMap((page) => page.items) ?? null),
    error: computed(() => first.error),
    hasMore: computed(() => Boolean(next.value)),
    retry: first.retry,
    more,
  }) as Pages<T>;
}
