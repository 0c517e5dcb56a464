import { computed, shallowRef, watch, type Ref } from 'vue';
import { reverses } from '../board/snake/directions';
import { afterStep, withKey } from '../board/snake/steps';
import { isRealTime } from '../games';
import { failedWith } from '../net/requestError';
import type { RoomView } from '../net/roomView';
import { ask } from '../net/socket';
import { notifyOf } from '../notices';
import type { Direction, Move } from '../protocol';

interface Moving {
  canMove: Ref<boolean>;
  /** The player's move for this turn, from when they choose it until it is played. */
  pending: Ref<Move | null>;
  /** Whether `play` would take this move now. It ignores one that turns a snake into its own neck. */
  isOpen(move: Move): boolean;
  play(move: Move): void;
}

interface Choice {
  turn: number;
  move: Move;
  /** In real time, the keys that are kept for the steps after this one. */
  later: Direction[];
}

/** The player's own moves. One that the server may not have is sent again until its turn is played. */
export function useMoves(room: () => RoomView): Moving {
  const chosen = shallowRef<Choice | null>(null);
  const current = computed(() =>
    chosen.value?.turn === room().turn && room().status === 'playing' ? chosen.value : null,
  );
  const awaited = computed(() => room().to_move.some((seat) => seat === room().seat));
  const canMove = computed(() => awaited.value && (isRealTime(room().clock) || !current.value));
  const pending = computed(() => current.value?.move ?? room().pending);
  const underWay = computed(() => isRealTime(room().clock) && room().running);
  /** The way that the player's snake last went. */
  const facing = computed(() => {
    const last = room().history.at(-1)?.[room().seat ?? 0];
    return typeof last === 'string' ? last : undefined;
  });
  /** The turns that the snake has yet to take. Going straight on is none. */
  const steps = computed(() =>
    typeof pending.value === 'string' && pending.value !== facing.value
      ? [pending.value, ...(current.value?.later ?? [])]
      : [],
  );
  let sending = false;

  async function send(): Promise<void> {
    const choice = current.value;
    if (!choice) return;
    sending = true;
    try {
      await ask({ type: 'move', room: room().room, turn: choice.turn, move: choice.move });
    } catch (error) {
      if (failedWith(error, 'offline', 'unavailable', 'rate_limited') && !isRealTime(room().clock)) {
        setTimeout(() => void send(), error.retryAfterMs);
        return;
      }
      if (chosen.value?.turn === choice.turn && chosen.value.move === choice.move) chosen.value = null;
      // A lost connection has its own notice, and a late move speaks for itself.
      if (!failedWith(error, 'offline', 'wrong_turn', 'game_over')) notifyOf(error);
    } finally {
      sending = false;
    }
  }

  function choose(move: Move, later: Direction[] = []): void {
    const isSent = current.value?.move === move;
    chosen.value = { turn: room().turn, move, later };
    if (!isSent) void send();
  }

  function steer([first, ...later]: Direction[]): void {
    if (first) choose(first, later);
  }

  function isOpen(move: Move): boolean {
    const { board, seat } = room();
    if (!canMove.value || seat == null) return false;
    return typeof move !== 'string' || (underWay.value && steps.value.length > 0) || !reverses(board, seat, move);
  }

  watch(
    () => room().turn,
    (turn) => {
      const last = chosen.value;
      if (!underWay.value || !facing.value || last?.turn !== turn - 1 || typeof last.move !== 'string') return;
      steer(afterStep([last.move, ...last.later], facing.value));
    },
  );

  // A restart forgets a secret move. In real time the player must choose again, since that sets the snakes going.
  watch(
    () => room().clocksAt,
    () => {
      if (!current.value || !awaited.value || room().pending || sending) return;
      if (isRealTime(room().clock)) chosen.value = null;
      else void send();
    },
  );

  function play(move: Move): void {
    if (!isOpen(move)) return;
    if (underWay.value && typeof move === 'string') steer(withKey(steps.value, facing.value, move));
    else choose(move);
  }

  return { canMove, pending, isOpen, play };
}
