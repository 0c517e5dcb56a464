<script setup lang="ts">
import FaultBadge from '../board/FaultBadge.vue';
import { SEATS } from '../board/position';
import SeatMark from '../board/SeatMark.vue';
import { t } from '../i18n';
import type { Replay } from '../records/replay';
import type { Review, Seat, Severity } from '../protocol';
import FaultLine from './FaultLine.vue';

const SEVERITIES = ['blunder', 'mistake'] as const;

const { review } = defineProps<{ review: Review; replay: Replay; turn: number }>();
const emit = defineEmits<{ select: [turn: number] }>();

function count(seat: Seat, severity: Severity): number {
  return review.faults.filter((fault) => fault.seat === seat && fault.severity === severity).length;
}
</script>

<template>
  <section class="fault-list card" :aria-label="t('review.faults')">
    <div class="totals">
      <h2 class="caption">{{ t('review.faults') }}</h2>
      <p v-if="review.faults.length === 0" class="muted">{{ t('review.flawless') }}</p>
      <p v-for="seat in SEATS" v-else :key="seat" class="row">
        <SeatMark :game="replay.game" :seat />
        <span v-for="severity in SEVERITIES" :key="severity" class="total">
          <FaultBadge :severity aria-hidden="true" />
          {{ t(`review.count.${severity}`, count(seat, severity)) }}
        </span>
      </p>
    </div>
    <ol v-if="review.faults.length">
      <li v-for="(fault, index) in review.faults" :key="index">
        <button :aria-current="fault.turn + 1 === turn ? 'step' : undefined" @click="emit('select', fault.turn + 1)">
          <span class="number muted numeric">{{ fault.turn + 1 }}</span>
          <FaultLine :replay :fault />
        </button>
      </li>
    </ol>
  </section>
</template>

<style scoped>
.fault-list {
  display: flex;
  flex-direction: column;
  min-height: 6.5rem;
  overflow: hidden;
  font-size: 0.9rem;
}

.totals {
  display: grid;
  gap: 4px;
  padding: 14px;
}

.caption {
  margin-bottom: 2px;
}

.total {
  display: flex;
  flex: 1;
  align-items: center;
  gap: 5px;
  white-space: nowrap;
}

ol {
  max-height: 320px;
  overflow-y: auto;
  border-top: 1px solid var(--border);
  scrollbar-width: thin;
}

button {
  display: flex;
  align-items: center;
  gap: 10px;
  width: 100%;
  min-height: 34px;
  padding: 0 8px;
  border: 0;
  background: none;
  outline-offset: -2px;
  cursor: pointer;
}

button:hover,
button[aria-current] {
  background: var(--accent-soft);
}

.number {
  min-width: 3ch;
  font-size: 0.85em;
  text-align: right;
}
</style>
