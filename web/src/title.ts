import { ref, watchEffect } from 'vue';

export const pageTitle = ref('');

/** Keeps the page's part of the tab's title current while the calling page is open. */
export function useTitle(title: () => string): void {
  watchEffect(() => {
    pageTitle.value = title();
  });
}
