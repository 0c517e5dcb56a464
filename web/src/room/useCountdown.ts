import { countDown, type RoomState } from 'boardwire';
import { computed, type Ref } from 'vue';
import { useNow } from '../ui/now';

/** The room with its times brought up to date this often while `active`. */
export function useCountdown(room: () => RoomState, everyMs: number, active: () => boolean): Ref<RoomState> {
  const now = useNow(everyMs, () => !room().stale && active());
  return computed(() => countDown(room(), now.value));
}
