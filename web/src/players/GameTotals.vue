<script setup lang="ts">
import GameIcon from '../board/GameIcon.vue';
import { t } from '../i18n';
import type { Totals } from '../protocol';
import { gameName } from '../labels';
import RatingValue from './RatingValue.vue';

defineProps<{ totals: Totals; charted: boolean }>();
defineEmits<{ chart: [] }>();
</script>

<template>
  <div class="totals card" :class="{ charted }">
    <button
      v-if="totals.rated"
      class="pick"
      :aria-label="t('players.chart', { game: gameName(totals.game) })"
      :aria-pressed="charted"
      @click="$emit('chart')"
    />
    <GameIcon :game="totals.game" />
    <div>
      <h2 class="wraps">{{ gameName(totals.game) }}</h2>
      <p v-if="totals.rated" class="rating">
        <RatingValue :rating="totals.rated.rating" :provisional="totals.rated.provisional" />
      </p>
      <p v-else class="rating none muted">{{ t('players.unrated') }}</p>
      <p class="results muted">
        {{ t('players.results', { wins: totals.wins, draws: totals.draws, losses: totals.losses }) }}
      </p>
    </div>
  </div>
</template>

<style scoped>
.totals {
  position: relative;
  display: grid;
  grid-template-columns: 64px minmax(0, 1fr);
  align-items: center;
  gap: 14px;
  padding: 12px 14px;
}

.charted {
  box-shadow: 0 0 0 2px var(--accent);
}

.pick {
  position: absolute;
  inset: 0;
  border: 0;
  border-radius: inherit;
  background: none;
  cursor: pointer;
}

.rating {
  font-size: 1.5rem;
  font-weight: 600;
  line-height: 30px;
}

.none {
  font-size: 1rem;
  font-weight: 400;
}

.results {
  font-size: 0.85rem;
}
</style>
