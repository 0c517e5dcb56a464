<!-- A replay beside what the bot printed in it. -->
<script setup lang="ts">
import { computed } from 'vue';
import GameBoard from '../board/GameBoard.vue';
import { SEATS } from '../board/position';
import SeatMark from '../board/SeatMark.vue';
import { t } from '../i18n';
import { type Replay, useReplay } from '../records/replay';
import ReplayControls from '../records/ReplayControls.vue';
import ErrorNote from '../ui/ErrorNote.vue';
import type { BotFailure, BotLog } from '../protocol';
import { forfeitCause, resultReason, sideName } from '../labels';
import { verdictOf } from './hosting';
import TurnList from './TurnList.vue';

const { replay, log } = defineProps<{ replay: Replay; log: BotLog }>();
defineEmits<{ locate: [failure: BotFailure] }>();

const { playback, view, seen } = useReplay(() => replay, log.seat);
const verdict = computed(() => replay.result && verdictOf(replay.result, log.seat));
const sides = computed(() => SEATS.map((seat) => sideName(replay.game, seat)));
const slowest = computed(() => Math.max(0, ...log.turns.map((turn) => turn.cpu_ms)));
</script>

<template>
  <div class="logged stack">
    <p v-if="replay.result && verdict" class="row" role="status">
      <SeatMark :game="replay.game" :seat="log.seat" />
      <strong :class="verdict.tone">{{ verdict.text }}</strong>
      <span class="muted wraps">
        {{ log.failure && replay.result.winner !== null ? t('bots.forfeited') : resultReason(replay.result, sides) }} ·
        {{ t('bots.slowest', { ms: Math.round(slowest * 10) / 10 }) }}
      </span>
    </p>
    <p v-if="replay.forfeit_code === 'game_fault'" class="callout">{{ forfeitCause(replay) }}</p>
    <ErrorNote :error="seen.error" />
    <div class="halves">
      <div class="stack">
        <div class="board"><GameBoard v-bind="view" /></div>
        <ReplayControls :playback />
      </div>
      <TurnList class="log" :log :replay :playback @locate="$emit('locate', $event)" />
    </div>
  </div>
</template>

<style scoped>
.logged {
  container-type: inline-size;
}

.halves {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 12px;
}

.board {
  aspect-ratio: 1;
}

.log {
  max-height: 300px;
}

@container (min-width: 480px) {
  .halves {
    grid-template-columns: minmax(0, 6fr) minmax(0, 5fr);
  }

  .log {
    max-height: none;
    contain: size;
  }
}
</style>
