/** Listings that come in pages, and that Back returns to as they were left. */

import { computed, reactive, shallowReactive } from 'vue';
import { useRoute } from 'vue-router';
import { sessionToken } from './identity';
import { type Loading, useLoading } from './loading';

const LISTINGS_KEPT = 20;

export interface Page<T> {
  items: T[];
  next?: string | null;
}

export interface Pages<T> extends Loading<T[]> {
  readonly hasMore: boolean;
  more(): Promise<void>;
}

/** What this module and the router keep in an entry of the browser's history. */
interface HistoryEntry {
  listing?: number;
  scroll?: { top: number } | false | null;
}

const kept = new Map<string, Page<unknown>[]>();

/** Tells this entry from any other visit to the same address. */
function currentEntry(): HistoryEntry {
  const entry = history.state as HistoryEntry | null;
  if (entry?.listing === undefined) history.replaceState({ ...entry, listing: Math.random() }, '');
  return history.state as HistoryEntry;
}

/** Like `useLoading`, for a listing whose further pages are added to its end. `load` may depend only on the address. */
export function usePages<T>(load: (before: string | null) => Promise<Page<T>>): Pages<T> {
  const route = useRoute();
  const first = useLoading(async () => {
    const { listing, scroll } = currentEntry();
    const key = [listing, route.fullPath, sessionToken.value].join(' ');
    const earlier = kept.get(key) as Page<T>[] | undefined;
    // Someone who was still at the top has no place to lose, and gets what is new.
    const hasPlace = earlier && (earlier.length > 1 || (scroll && scroll.top > 0));
    const pages = hasPlace ? earlier : [await load(null)];
    kept.delete(key);
    kept.set(key, pages);
    for (const old of [...kept.keys()].slice(0, -LISTINGS_KEPT)) kept.delete(old);
    return shallowReactive(pages);
  });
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
