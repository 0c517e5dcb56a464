import type { RoomState } from 'boardwire';
import { computed, shallowRef, watch, type Ref } from 'vue';
import { reverses } from '../board/snake/directions';
import { afterStep, withKey } from '../board/snake/steps';
import { isRealTime } from '../games';
import { inRoom } from '../net/client';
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

/** The player's own moves, and in real time the keys that were pressed ahead of their steps. */
export function useMoves(room: () => RoomState): Moving {
  const chosen = shallowRef<Choice | null>(null);
  const awaited = computed(() => room().to_move.some((seat) => seat === room().seat));
  const canMove = computed(() => (isRealTime(room().clock) ? awaited.value : room().my_turn));
  const pending = computed(() => room().pending);
  const underWay = computed(() => isRealTime(room().clock) && room().running);
  /** The way that the player's snake last went. */
  const facing = computed(() => {
    const last = room().history.at(-1)?.[room().seat ?? 0];
    return typeof last === 'string' ? last : undefined;
  });
  /** The turns that the snake has yet to take. Going straight on is none. */
  const steps = computed(() =>
    typeof pending.value === 'string' && pending.value !== facing.value
      ? [pending.value, ...(chosen.value?.turn === room().turn ? chosen.value.later : [])]
      : [],
  );

  function choose(move: Move, later: Direction[] = []): void {
    const state = room();
    chosen.value = { turn: state.turn, move, later };
    inRoom(state.room, (it) => it.move(move, state)).catch(notifyOf);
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

  function play(move: Move): void {
    if (!isOpen(move)) return;
    if (underWay.value && typeof move === 'string') steer(withKey(steps.value, facing.value, move));
    else choose(move);
  }

  return { canMove, pending, isOpen, play };
}
