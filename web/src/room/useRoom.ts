import { computed, onScopeDispose, ref, shallowRef, watch, type Ref } from 'vue';
import { leaveRoom, rooms } from '../net/live';
import { failedWith } from '../net/requestError';
import type { RoomView } from '../net/roomView';
import { ask, connect, connection } from '../net/socket';

/** Follows a room while the calling page is open, across reconnections. `code` is as it was typed. */
export function useRoom(code: string): { room: Ref<RoomView | undefined>; error: Ref<unknown> } {
  const id = ref(code);
  const error = shallowRef<unknown>(null);
  // The last view stays up while a reconnection fetches the next.
  const room = computed<RoomView | undefined>((last) => rooms.get(id.value) ?? last);
  let retry: ReturnType<typeof setTimeout> | undefined;
  let open = true;

  async function follow(): Promise<void> {
    try {
      const answer = await ask({ type: 'watch', room: id.value });
      if (answer.type === 'state') id.value = answer.room;
      error.value = null;
    } catch (failure) {
      if (failedWith(failure, 'unavailable', 'rate_limited') && open)
        retry = setTimeout(() => void follow(), failure.retryAfterMs);
      if (!failedWith(failure, 'offline')) error.value = failure;
    }
  }

  connect();
  watch(connection, (now) => now === 'online' && follow(), { immediate: true });
  // The spectators' chat is shown to the players only in a state from after the end.
  watch(
    () => room.value?.status,
    (now, before) => now === 'finished' && before === 'playing' && room.value?.seat != null && follow(),
  );

  onScopeDispose(() => {
    open = false;
    clearTimeout(retry);
    const view = rooms.get(id.value);
    if (view && (view.seat == null || view.status === 'finished')) leaveRoom(id.value);
  });
  return { room, error };
}
