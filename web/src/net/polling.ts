import { reactive, shallowRef, watchEffect } from 'vue';
import type { Loading } from './loading';
import { failedWith, RequestError } from './requestError';

const CHANGING_MS = 1_500;
const QUIET_MS = 30_000;
const RETRY_MS = 3_000;

/**
 * Like `useLoading`, but keeps the data current: often while `isChanging`, seldom otherwise, and never in a hidden tab.
 * A failure leaves the last data in place, beside the error. `retry` loads at once.
 */
export function usePolling<T>(load: () => Promise<T>, isChanging: (data: T) => boolean = () => false): Loading<T> {
  const data = shallowRef<T | null>(null);
  const error = shallowRef<unknown>(null);
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** Numbers the requests, so that only the latest one's answer counts. */
  let latest = 0;

  function cancel(): void {
    clearTimeout(timer);
    latest++;
  }

  async function poll(): Promise<void> {
    cancel();
    const own = latest;
    let waitMs: number;
    try {
      const loaded = await load();
      if (own !== latest) return;
      [data.value, error.value] = [loaded, null];
      waitMs = isChanging(loaded) ? CHANGING_MS : QUIET_MS;
    } catch (failure) {
      if (own !== latest) return;
      error.value = failure;
      const lasts = failedWith(failure, 'not_found', 'unknown_game', 'bad_message');
      waitMs = Math.max(lasts ? QUIET_MS : RETRY_MS, failure instanceof RequestError ? failure.retryAfterMs : 0);
    }
    timer = setTimeout(pollIfSeen, waitMs);
  }

  function pollIfSeen(): void {
    if (!document.hidden) void poll();
  }

  watchEffect((onStale) => {
    data.value = error.value = null;
    void poll();
    // Whoever comes back from their terminal may just have saved a version.
    const listening = new AbortController();
    for (const sign of ['visibilitychange', 'focus', 'online']) {
      addEventListener(sign, pollIfSeen, { signal: listening.signal });
    }
    onStale(() => {
      cancel();
      listening.abort();
    });
  });
  return reactive({ data, error, retry: () => void poll() }) as Loading<T>;
}
