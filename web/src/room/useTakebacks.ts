import type { RoomState } from 'boardwire';
import { computed, onScopeDispose, reactive, ref, watch } from 'vue';
import { t } from '../i18n';
import { onMessage } from '../net/client';

interface Takebacks {
  /** Whether the room has them. A hosted bot always declines, so a game against one counts as having none. */
  readonly areAllowed: boolean;
  /** Whether the player has a move that the server would take back. */
  readonly hasMove: boolean;
  /** What became of the latest request, until the next move. */
  readonly news: string;
}

/** The stones of an opening rule, which no takeback reaches. */
function openingTurns({ opening_steps: steps }: RoomState): number {
  return (steps ?? []).reduce((sum, { choice, cells }) => sum + (choice === 'offer' ? 0 : cells.length), 0);
}

export function useTakebacks(room: () => RoomState): Takebacks {
  const outcome = ref<{ undone: number } | 'declined' | null>(null);

  watch([() => room().turn, () => room().takebacks], ([turn, count], [turnBefore, countBefore]) => {
    outcome.value = count !== countBefore && turn < turnBefore ? { undone: turnBefore - turn } : null;
  });
  onScopeDispose(
    onMessage((message) => {
      const isOwn = message.type === 'declined' && message.room === room().room && message.seat === room().seat;
      if (isOwn && message.offer === 'takeback') outcome.value = 'declined';
    }),
  );

  return reactive({
    areAllowed: computed(() => room().takebacks != null && !room().players.some((player) => player?.owner)),
    hasMove: computed(() => {
      const { history, seat } = room();
      return seat != null && history.slice(openingTurns(room())).some((moves) => moves[seat]);
    }),
    news: computed(() => {
      if (outcome.value === 'declined') return t('room.takebackDeclined');
      return outcome.value ? t('room.takenBack', outcome.value.undone) : '';
    }),
  });
}
