import { onScopeDispose, shallowRef, watch, type Ref } from 'vue';
import { get } from '../net/api';
import { ticket } from '../net/live';
import type { Rooms } from '../protocol';

const REFRESH_MS = 3_000;
const ROOMS_SHOWN = 30;

/** The public rooms and queues, refreshed while the page is in view. */
export function useListing(): { listing: Ref<Rooms | null>; error: Ref<unknown> } {
  const listing = shallowRef<Rooms | null>(null);
  const error = shallowRef<unknown>(null);
  let latest = 0;
  let unanswered = 0;

  async function refresh(): Promise<void> {
    const mine = ++latest;
    unanswered++;
    try {
      const rooms = await get<Rooms>('rooms', { limit: ROOMS_SHOWN });
      if (mine === latest || !listing.value) [listing.value, error.value] = [rooms, null];
    } catch (failure) {
      error.value = failure;
    } finally {
      unanswered--;
    }
  }

  // Requests that hang would soon hold all six of the connections that a browser has to a server.
  const timer = setInterval(() => document.hidden || unanswered > 0 || void refresh(), REFRESH_MS);
  onScopeDispose(() => clearInterval(timer));
  watch(ticket, refresh, { immediate: true });
  return { listing, error };
}
