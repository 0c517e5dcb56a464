<script setup lang="ts">
import { computed, onMounted, useTemplateRef } from 'vue';
import { usePageKeys } from '../board/keys';
import { t } from '../i18n';
import type { Playback } from '../records/playback';
import type { Replay } from '../records/replay';
import type { Review } from '../protocol';
import ChanceChart from './ChanceChart.vue';
import { chancesLabel } from './chances';
import FaultLine from './FaultLine.vue';

/** The first letter of each is its keyboard shortcut. */
const WAYS = ['previous', 'next'] as const;

const { review, playback } = defineProps<{ review: Review; replay: Replay; playback: Playback }>();

const panel = useTemplateRef('panel');
const shownFaults = computed(() => review.faults.filter(({ turn }) => turn + 1 === playback.turn));

/** Goes round from either end, since a replay opens on its last move. */
function toFault(way: (typeof WAYS)[number]): void {
  const turns = review.faults.map(({ turn }) => turn + 1);
  const target =
    way === 'next'
      ? (turns.find((turn) => turn > playback.turn) ?? turns[0])
      : (turns.filter((turn) => turn < playback.turn).at(-1) ?? turns.at(-1));
  if (target !== undefined) playback.seek(target);
}

usePageKeys(({ key }) => {
  const way = WAYS.find(([initial]) => initial === key.toLowerCase());
  if (way) toFault(way);
});

// This takes the place of the button that had the focus.
onMounted(() => {
  if (document.activeElement === document.body) panel.value?.focus({ preventScroll: true });
});
</script>

<template>
  <section ref="panel" class="review-panel" tabindex="-1" :aria-label="t('review.start')">
    <ChanceChart :game="replay.game" :review :turn="playback.turn" @select="playback.seek" />
    <div class="verdict">
      <button
        v-for="way in review.faults.length ? WAYS : []"
        :key="way"
        class="button small"
        :class="way"
        :aria-label="t(`review.${way}`)"
        :aria-keyshortcuts="way[0]"
        :title="`${t(`review.${way}`)} (${way[0]})`"
        @click="toFault(way)"
      >
        {{ way === 'next' ? '?›' : '‹?' }}
      </button>
      <div class="words" aria-live="polite" aria-atomic="true">
        <FaultLine v-for="fault in shownFaults" :key="fault.seat" :replay :fault />
        <span v-if="shownFaults.length < 2" class="muted numeric">
          {{ chancesLabel(replay.game, review.chances[playback.turn]) }}
        </span>
      </div>
    </div>
  </section>
</template>

<style scoped>
.review-panel {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
  outline: none;
}

.verdict {
  display: flex;
  align-items: center;
  min-height: 40px;
}

.button.small {
  flex: none;
  width: 32px;
  min-height: 40px;
  padding: 0;
}

.next {
  order: 1;
}

.words {
  display: grid;
  flex: 1;
  justify-content: center;
  justify-items: center;
  min-width: 0;
  font-size: 0.85rem;
  text-align: center;
}
</style>
