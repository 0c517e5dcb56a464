import { computed, shallowRef, watch, type Ref } from 'vue';
import { isRealTime } from '../games';
import { refusedWith } from '../net/refused';
import type { RoomView } from '../net/roomView';
import { ask } from '../net/socket';
import { notifyOf } from '../notices';
import type { Move } from '../wire';

interface Moving {
  canMove: Ref<boolean>;
  /** The player's move for this turn, from when they choose it until it is played. */
  pending: Ref<Move | null>;
  play(move: Move): void;
}

/** The player's own moves. One that the server may not have is sent again until its turn is played. */
export function useMoving(room: () => RoomView): Moving {
  const chosen = shallowRef<{ turn: number; move: Move } | null>(null);
  const current = computed(() =>
    chosen.value?.turn === room().turn && room().status === 'playing' ? chosen.value : null,
  );
  const awaited = computed(() => room().to_move.some((seat) => seat === room().seat));
  let sending = false;

  async function send(): Promise<void> {
    const choice = current.value;
    if (!choice) return;
    sending = true;
    try {
      await ask({ type: 'move', room: room().room, ...choice });
    } catch (error) {
      if (refusedWith(error, 'offline', 'unavailable', 'rate_limited') && !isRealTime(room().clock)) {
        setTimeout(() => void send(), error.retryAfterMs);
        return;
      }
      if (chosen.value === choice) chosen.value = null;
      // A lost connection has its own notice, and a late move speaks for itself.
      if (!refusedWith(error, 'offline', 'wrong_turn', 'game_over')) notifyOf(error);
    } finally {
      sending = false;
    }
  }

  // A restart forgets a secret move. In real time the player must choose again, since that sets the snakes going.
  watch(
    () => room().clocksAt,
    () => {
      if (!current.value || !awaited.value || room().pending || sending) return;
      if (isRealTime(room().clock)) chosen.value = null;
      else void send();
    },
  );

  return {
    canMove: computed(() => awaited.value && (isRealTime(room().clock) || !current.value)),
    pending: computed(() => current.value?.move ?? room().pending),
    play(move: Move): void {
      chosen.value = { turn: room().turn, move };
      void send();
    },
  };
}
