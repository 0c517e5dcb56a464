/** Errors that belong to no form, shown for a few seconds. */

import { shallowRef } from 'vue';

const SHOWN_MS = 6_000;

export const notice = shallowRef<unknown>(null);

export function notifyOf(error: unknown): void {
  notice.value = error;
  setTimeout(() => notice.value === error && (notice.value = null), SHOWN_MS);
}
