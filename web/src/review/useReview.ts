import { shallowReactive, watch } from 'vue';
import { failedWith } from '../net/requestError';
import type { Review } from '../protocol';
import { withTimeLimit } from '../timeLimit';

/** The server's queue can be this long when it is busy. */
const TIMEOUT_MS = 180_000;

export type AskForReview = (signal: AbortSignal) => Promise<Review>;

export interface Reviewing {
  /** The review, with the components that show it. */
  readonly done: { review: Review; views: typeof import('./views') } | null;
  readonly busy: boolean;
  readonly error: unknown;
  start(): Promise<void>;
}

/** Asks again while the queue is full, as it is when a whole class asks at once. */
export async function askPatiently<T>(ask: (signal: AbortSignal) => Promise<T>, stale: AbortSignal): Promise<T> {
  const deadline = performance.now() + TIMEOUT_MS;
  const signal = withTimeLimit(stale, TIMEOUT_MS);
  for (;;) {
    try {
      return await ask(signal);
    } catch (error) {
      const mayPass = failedWith(error, 'rate_limited', 'unavailable');
      if (!mayPass || performance.now() + error.retryAfterMs >= deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, error.retryAfterMs));
    }
  }
}

/** A review on request. Leaving the page or changing `subject` gives up its place in the server's queue. */
export function useReview(subject: () => unknown, ask: AskForReview): Reviewing {
  const state = shallowReactive({ done: null as Reviewing['done'], busy: false, error: null as unknown, start });
  let stale: AbortSignal;

  watch(
    subject,
    (_now, _before, onStale) => {
      const controller = new AbortController();
      stale = controller.signal;
      onStale(() => controller.abort());
      Object.assign(state, { done: null, busy: false, error: null });
    },
    { immediate: true },
  );

  async function start(): Promise<void> {
    if (state.busy) return;
    const signal = stale;
    Object.assign(state, { busy: true, error: null });
    const asking = askPatiently(ask, signal);
    const outcome = await Promise.all([asking, import('./views')]).then(
      ([review, views]) => ({ done: { review, views } }),
      (error: unknown) => ({ error }),
    );
    if (!signal.aborted) Object.assign(state, outcome, { busy: false });
  }

  return state;
}
