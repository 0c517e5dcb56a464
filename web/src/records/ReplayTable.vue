<script setup lang="ts">
import { computed } from 'vue';
import GameBoard from '../board/GameBoard.vue';
import MoveList from '../board/MoveList.vue';
import { familyOf, positionsOf } from '../board/position';
import { formatDate, t } from '../i18n';
import { useTitle } from '../title';
import GameHeading from '../ui/GameHeading.vue';
import GameLayout from '../ui/GameLayout.vue';
import type { GameRecord } from '../wire';
import { gameName, playerName, resultHeadline, resultReason } from '../words';
import { usePlayback } from './playback';
import RecordDownloads from './RecordDownloads.vue';
import RecordPlayer from './RecordPlayer.vue';
import ReplayControls from './ReplayControls.vue';

const STEP_MS = { tictactoe: 900, gomoku: 900, snake: 300 };

const { record } = defineProps<{ record: GameRecord }>();

const positions = positionsOf(record.board, record.history);
const playback = usePlayback(record.history.length, STEP_MS[familyOf(record.game)]);
const result = computed(() => (playback.turn === playback.length ? record.result : null));

useTitle(() => {
  const names = record.players.flatMap((player) => (player ? playerName(player) : []));
  return `${names.join(` ${t('common.versus')} `)} · ${gameName(record.game)}`;
});
</script>

<template>
  <GameLayout>
    <template #info>
      <GameHeading :game="record.game" :clock="record.clock" :rated="record.rated">
        <time :datetime="record.ended_at">{{ formatDate(record.ended_at, true) }}</time>
        <p class="keys">{{ t('records.keys') }}</p>
      </GameHeading>
    </template>
    <template #top><RecordPlayer class="seat card" :record :seat="1" /></template>
    <template #board>
      <GameBoard
        :game="record.game"
        :board="positions[playback.turn] ?? record.board"
        :history="record.history.slice(0, playback.turn)"
        :result
        :seat="null"
        :can-move="false"
        :pending="null"
        :step-ms="playback.stepMs"
      />
    </template>
    <template #bottom><RecordPlayer class="seat card" :record :seat="0" /></template>
    <template #panel>
      <div class="replay-panel">
        <ReplayControls class="controls" :playback />
        <div class="outcome" role="status">
          <template v-if="result">
            <strong>{{ resultHeadline(result, record.players) }}</strong>
            <p class="muted">{{ resultReason(result) }}</p>
          </template>
        </div>
        <div class="moves">
          <MoveList :game="record.game" :history="record.history" :current="playback.turn" @select="playback.seek" />
        </div>
      </div>
    </template>
    <template #aside><RecordDownloads :room="record.room" :game="record.game" /></template>
  </GameLayout>
</template>

<style scoped>
.seat {
  padding: 12px;
  font-size: 1.05rem;
}

/* The controls come first and stay put, whether or not the result is showing. */
.replay-panel {
  display: flex;
  flex: 1;
  flex-direction: column;
}

.controls,
.outcome:not(:empty) {
  padding: 12px;
  border-bottom: 1px solid var(--border);
}

.outcome {
  background: var(--surface-2);
  text-align: center;
  overflow-wrap: anywhere;
}

strong {
  font-size: 1.2rem;
  font-weight: 600;
}

.moves {
  display: grid;
  flex: 1 1 130px;
}

@media (hover: none) {
  .keys {
    display: none;
  }
}
</style>
