<script setup lang="ts">
import type { RoomState } from 'boardwire';
import { computed } from 'vue';
import { actionOf } from '../board/position';
import { familyOf } from '../games';
import { t } from '../i18n';
import type { Move } from '../protocol';
import { forfeitCause, resultReason } from '../labels';
import { useCountdown } from './useCountdown';

const props = defineProps<{
  room: RoomState;
  headline: string;
  urgent: boolean;
  pending: Move | null;
  guidance: string;
}>();
const live = useCountdown(
  () => props.room,
  500,
  () => props.room.first_move_in_ms !== null,
);

const detail = computed(() => {
  const { status, first_move_in_ms: firstMoveInMs, running, to_move: toMove, seat, turn } = live.value;
  if (status !== 'playing') return '';
  if (props.room.stale) return t('room.cutOff');
  const secretMove = toMove.some((awaited) => awaited === seat) ? undefined : actionOf(props.pending);
  if (secretMove) return t('room.youChose', { move: secretMove });
  if (firstMoveInMs !== null) return t('room.firstMoveIn', { seconds: Math.floor(firstMoveInMs / 1000) });
  if (!running && toMove.length && turn > 1 && !props.room.bot_wait) return t('room.paused');
  if (props.urgent && props.room.opening_rule && props.room.history.at(-1)?.some(actionOf))
    return t('opening.theyPassed');
  return seat == null ? t('room.watching') : '';
});
</script>

<template>
  <div class="status" :class="{ urgent, over: room.result, guided: guidance }">
    <div role="status">
      <strong>{{ headline }}</strong>
      <p v-if="room.result" class="muted">{{ resultReason(room.result, room.players, room.seat) }}</p>
      <p v-else-if="room.bot_wait" class="detail muted">{{ t(`referee.botWait.${room.bot_wait}`) }}</p>
      <p v-if="guidance" class="guidance">{{ guidance }}</p>
      <p v-if="room.forfeit_cause" class="detail muted">{{ forfeitCause(room) }}</p>
    </div>
    <p v-if="detail" class="detail muted numeric">{{ detail }}</p>
    <p v-if="urgent && room.turn === 0 && familyOf(room.game) === 'snake'" class="keys detail muted">
      {{ t('room.snakeKeys') }}
    </p>
  </div>
</template>

<style scoped>
.status {
  display: grid;
  align-content: center;
  min-height: 48px;
  padding: 4px 8px;
  border-radius: 6px;
  text-align: center;
  overflow-wrap: anywhere;
}

strong {
  font-size: 1.05rem;
  font-weight: 600;
}

.urgent {
  background: var(--good-soft);
  color: var(--good);
}

.over strong {
  font-size: 1.35rem;
}

.guidance {
  color: var(--text);
  font-size: 0.9rem;
  line-height: 1.3;
}

.detail {
  font-size: 0.85rem;
}

@media (max-height: 700px) and (orientation: portrait), (max-height: 500px) {
  .keys,
  .guided strong {
    display: none;
  }
}
</style>
