import { watchEffect } from 'vue';

/** Keeps the tab's title current while the calling page is open. */
export function useTitle(title: () => string): void {
  watchEffect(() => {
    document.title = `${title()} · Boardwire`;
  });
}
