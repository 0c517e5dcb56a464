/** Where a page is scrolled to after each navigation. */

import type { RouterScrollBehavior } from 'vue-router';
import { withTimeLimit } from './timeLimit';

const LONGEST_LOAD_MS = 5_000;
const SIGNS_OF_SCROLLING = ['wheel', 'touchmove', 'keydown', 'pointerdown'];

let restoring = new AbortController();

/** A page is short until its data arrives, so it is put back in place whenever it grows, until the reader takes over. */
function restore(place: ScrollToOptions): void {
  const signal = withTimeLimit(restoring.signal, LONGEST_LOAD_MS);
  const growth = new ResizeObserver(() => scrollTo(place));
  growth.observe(document.querySelector('main') ?? document.body);
  signal.addEventListener('abort', () => growth.disconnect());
  for (const sign of SIGNS_OF_SCROLLING) addEventListener(sign, () => restoring.abort(), { signal, passive: true });
}

export const scrollBehavior: RouterScrollBehavior = (to, from, saved) => {
  restoring.abort();
  restoring = new AbortController();
  if (saved) restore(saved);
  return saved ?? (to.path === from.path ? false : { top: 0 });
};
