<script setup lang="ts">
import { computed } from 'vue';
import GameIcon from '../board/GameIcon.vue';
import { SEATS } from '../board/position';
import { formatDate, t } from '../i18n';
import type { RecordSummary } from '../protocol';
import { gameName, resultHeadline, resultReason, termsLabel } from '../labels';
import RecordPlayer from './RecordPlayer.vue';

const { record, perspective } = defineProps<{ record: RecordSummary; perspective?: string }>();

const tone = computed(() => {
  const { players, result } = record;
  if (result.winner === null || !players.some((player) => player.id === perspective)) return undefined;
  return players[result.winner].id === perspective ? 'good' : 'bad';
});
</script>

<template>
  <RouterLink class="record" :to="`/record/${record.room}`">
    <GameIcon class="picture" :game="record.game" />
    <div class="players">
      <RecordPlayer v-for="seat in SEATS" :key="seat" :record :seat plain />
    </div>
    <div class="verdict">
      <strong :class="tone">{{ resultHeadline(record.result, record.players) }}</strong>
      <small class="muted wraps"
        >{{ resultReason(record.result, record.players) }} · {{ t('records.moves', record.turn) }}</small
      >
    </div>
    <div class="terms">
      <span class="wraps">{{ gameName(record.game) }} · {{ termsLabel(record) }}</span>
      <time class="muted" :datetime="record.ended_at">{{ formatDate(record.ended_at, true) }}</time>
    </div>
  </RouterLink>
</template>

<style scoped>
.record {
  display: grid;
  grid-template: 'picture players verdict terms' / 48px minmax(0, 1fr) minmax(0, 1fr) minmax(0, 1fr);
  gap: 4px 14px;
  align-items: center;
  padding: 10px var(--gap);
  color: inherit;
  text-decoration: none;
  outline-offset: -2px;
}

.record:hover {
  background: var(--surface-2);
}

.picture {
  grid-area: picture;
}

.players {
  grid-area: players;
}

.verdict {
  display: grid;
  grid-area: verdict;
}

strong {
  overflow: hidden;
  font-weight: 600;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.terms {
  display: grid;
  grid-area: terms;
  font-size: 0.85rem;
  text-align: right;
}

@media (max-width: 720px) {
  .record {
    grid-template: 'picture players' 'picture verdict' 'picture terms' / 44px minmax(0, 1fr);
    gap: 2px 12px;
    align-items: start;
  }

  .verdict,
  .terms {
    display: flex;
    flex-wrap: wrap;
    gap: 0 8px;
    align-items: baseline;
  }

  .terms {
    color: var(--muted);
    font-size: 0.78rem;
    text-align: left;
  }
}
</style>
