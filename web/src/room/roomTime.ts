import { computed, type Ref } from 'vue';
import type { RoomView } from '../net/roomView';
import { useNow } from '../ui/now';

/** Like `useNow`, for a room's countdowns. It stands still while the page is cut off from the room. */
export function useRoomTime(room: () => RoomView, everyMs: number, active: () => boolean): Ref<number> {
  const now = useNow(everyMs, () => room().cutOffAt === null && active());
  return computed(() => room().cutOffAt ?? now.value);
}
