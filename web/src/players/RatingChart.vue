<script setup lang="ts">
import { computed } from 'vue';
import { formatDate, t } from '../i18n';
import { get } from '../net/api';
import { useLoading } from '../net/loading';
import LoadState from '../ui/LoadState.vue';
import type { RatingHistory } from '../protocol';
import { gameName } from '../labels';

const INITIAL_RATING = 1500;
/** The server gives at most this many points; with fewer, the history is whole. */
const LONGEST_HISTORY = 500;
const GRID_STEPS = [10, 25, 50, 100, 200, 500];
const MAX_GRID_LINES = 5;

const props = defineProps<{ player: string; game: string }>();
const history = useLoading(() => get<RatingHistory>(`players/${props.player}/ratings/${props.game}`));

/** One step to the right for each game, in a box of 100 by 100 that is stretched to fit. */
const chart = computed(() => {
  const points = history.data?.points ?? [];
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return null;
  const ratings = [
    ...(points.length < LONGEST_HISTORY ? [INITIAL_RATING] : []),
    ...points.map((point) => point.rating),
  ];
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const step = GRID_STEPS.find((size) => (highest - lowest) / size < MAX_GRID_LINES - 1) ?? 1000;
  const [bottom, top] = [Math.floor((lowest - 1) / step) * step, Math.ceil((highest + 1) / step) * step];
  const y = (rating: number): number => (100 * (top - rating)) / (top - bottom);
  return {
    line: ratings.map((rating, index) => `${(100 * index) / (ratings.length - 1)},${y(rating)}`).join(' '),
    grid: Array.from({ length: (top - bottom) / step + 1 }, (_, index) => top - index * step),
    dates: [first.at, last.at].map((time) => formatDate(time)),
    summary: t('players.chartSummary', { first: ratings[0], last: last.rating, count: points.length, highest }),
  };
});
</script>

<template>
  <section class="card padded stack">
    <h2>{{ t('players.chart', { game: gameName(game) }) }}</h2>
    <LoadState :loading="history" />
    <div v-if="chart" class="chart muted numeric" role="img" :aria-label="chart.summary">
      <div class="plot">
        <div v-for="rating in chart.grid" :key="rating" class="level">
          <span>{{ rating }}</span>
        </div>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <polygon :points="`0,100 ${chart.line} 100,100`" />
          <polyline :points="chart.line" />
        </svg>
      </div>
      <div class="dates">
        <span v-for="(date, index) in chart.dates" :key="index">{{ date }}</span>
      </div>
    </div>
  </section>
</template>

<style scoped>
.chart {
  padding: 8px 0 0 40px;
  font-size: 0.8rem;
}

.plot {
  position: relative;
  display: flex;
  flex-direction: column;
  justify-content: space-between;
  height: 190px;
}

.level {
  height: 1px;
  background: var(--border);
}

.level span {
  position: absolute;
  left: -40px;
  translate: 0 -50%;
}

svg {
  position: absolute;
  width: 100%;
  height: 100%;
  overflow: visible;
}

polygon {
  fill: var(--accent);
  opacity: 0.12;
}

polyline {
  fill: none;
  stroke: var(--accent);
  stroke-width: 2;
  stroke-linejoin: round;
  vector-effect: non-scaling-stroke;
}

.dates {
  display: flex;
  justify-content: space-between;
  margin-top: 6px;
}
</style>
