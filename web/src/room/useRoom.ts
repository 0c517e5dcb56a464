import type { RoomState } from 'boardwire';
import { computed, onScopeDispose, ref, shallowRef, watch, type Ref } from 'vue';
import { isInvited } from '../challenges/invitations';
import { client, inRoom, withClient } from '../net/client';
import { leaveRoom, rooms } from '../net/live';
import { failedWith } from '../net/requestError';

/** Leaving would decline the invitation, so the room is followed for as long as it waits. */
function leaveIfCancelled(id: string): void {
  inRoom(id, (room) => room.until(({ status }) => status !== 'waiting')).then(
    ({ cancelled }) => cancelled && leaveRoom(id),
    // The room is no longer followed.
    () => undefined,
  );
}

/** Follows a room while the calling page is open. `code` is as it was typed. */
export function useRoom(code: string): { room: Ref<RoomState | undefined>; error: Ref<unknown> } {
  const id = ref(code);
  const error = shallowRef<unknown>(null);
  // The last state stays up while a new client fetches the next.
  const room = computed<RoomState | undefined>((last) => rooms.get(id.value) ?? last);
  let retry: ReturnType<typeof setTimeout> | undefined;
  let open = true;

  async function follow(): Promise<void> {
    try {
      id.value = (await withClient((used) => used.watch(id.value))).id;
      error.value = null;
    } catch (failure) {
      if (failedWith(failure, 'offline', 'unavailable', 'rate_limited') && open)
        retry = setTimeout(() => void follow(), failure.retryAfterMs);
      if (!failedWith(failure, 'offline', 'closed')) error.value = failure;
    }
  }

  void follow();
  watch(client, follow);
  // The spectators' chat is shown to the players only in a state from after the end.
  watch(
    () => room.value?.status,
    (now, before) => now === 'finished' && before === 'playing' && room.value?.seat != null && follow(),
  );

  onScopeDispose(() => {
    open = false;
    clearTimeout(retry);
    const state = rooms.get(id.value);
    if (state && isInvited(state)) leaveIfCancelled(id.value);
    else if (state && (state.seat == null || state.status === 'finished')) leaveRoom(id.value);
  });
  return { room, error };
}
