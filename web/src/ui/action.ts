import { reactive, ref, shallowRef } from 'vue';

export interface Action {
  readonly busy: boolean;
  readonly error: unknown;
  run(work: () => Promise<unknown>): Promise<void>;
  /** Clears the error when it no longer applies. */
  clear(): void;
}

/** The latest error that answered something the user did. */
export const latestFailure = shallowRef<unknown>(null);

/** Runs one request at a time for a form or a group of buttons, and keeps its error. */
export function useAction(): Action {
  const busy = ref(false);
  const error = shallowRef<unknown>(null);
  async function run(work: () => Promise<unknown>): Promise<void> {
    if (busy.value) return;
    busy.value = true;
    error.value = null;
    try {
      await work();
    } catch (failure) {
      error.value = latestFailure.value = failure;
    } finally {
      busy.value = false;
    }
  }
  return reactive({ busy, error, run, clear: () => void (error.value = null) });
}
