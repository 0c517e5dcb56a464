<script setup lang="ts">
import { computed, ref, useId } from 'vue';
import { SEATS } from '../board/position';
import SeatMark from '../board/SeatMark.vue';
import { familyOf } from '../games';
import { t } from '../i18n';
import type { Review } from '../protocol';
import { chancesLabel } from './chances';

/** In a long game a move is narrower than a finger, so a fault's dot draws the pointer from this many pixels away. */
const DOT_REACH = 6;

const { review, turn } = defineProps<{ game: string; review: Review; turn: number }>();
const emit = defineEmits<{ select: [turn: number] }>();

const id = useId();
const hovered = ref<number | null>(null);
const last = computed(() => review.chances.length - 1);

// In a box of 100 by 100 that is stretched to fit. The margin keeps a dot at a certain win inside it.
const x = (at: number): number => (100 * at) / last.value;
const y = (at: number): number => 93 - 86 * (review.chances[at] ?? 0.5);
const line = computed(() => review.chances.map((_, at) => `${x(at)},${y(at)}`).join(' '));

function turnAt(event: MouseEvent): number {
  const { left, width } = (event.currentTarget as HTMLElement).getBoundingClientRect();
  const exact = Math.min(Math.max((event.clientX - left) / width, 0), 1) * last.value;
  const pixelsTo = (at: number): number => (Math.abs(at - exact) * width) / last.value;
  const dots = review.faults.map((fault) => fault.turn + 1).filter((at) => pixelsTo(at) <= DOT_REACH);
  return dots.sort((one, other) => pixelsTo(one) - pixelsTo(other))[0] ?? Math.round(exact);
}

function onPointerMove(event: PointerEvent): void {
  hovered.value = turnAt(event);
  if (event.buttons === 1) emit('select', hovered.value);
}
</script>

<template>
  <div class="chance-chart" :class="familyOf(game)">
    <div class="sides" aria-hidden="true"><SeatMark v-for="seat in SEATS" :key="seat" :game :seat /></div>
    <div
      class="plot"
      role="img"
      :aria-label="t('review.chart')"
      @click="emit('select', turnAt($event))"
      @pointermove="onPointerMove"
      @pointerleave="hovered = null"
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <template v-for="seat in SEATS" :key="seat">
          <clipPath :id="`${id}-${seat}`"><rect :y="50 * seat" width="100" height="50" /></clipPath>
          <polygon :points="`0,50 ${line} 100,50`" :clip-path="`url(#${id}-${seat})`" :class="`lead-${seat}`" />
        </template>
        <path class="even" d="M0 50H100" />
        <polyline :points="line" />
        <path v-if="hovered !== null" class="even" :d="`M${x(hovered)} 0V100`" />
      </svg>
      <span class="cursor" :style="{ left: `${x(turn)}%` }" />
      <span
        v-for="(fault, index) in review.faults"
        :key="index"
        class="dot"
        :class="fault.severity"
        :style="{ left: `${x(fault.turn + 1)}%`, top: `${y(fault.turn + 1)}%` }"
      />
      <span v-if="hovered !== null" class="tip numeric" :class="{ low: y(hovered) < 50 }">
        {{ hovered }}: {{ chancesLabel(game, review.chances[hovered]) }}
      </span>
    </div>
  </div>
</template>

<style scoped>
.chance-chart {
  --ground: var(--surface-2);
  --lead-0: #4876ec99;
  --lead-1: #f9484899;
  --ink: var(--muted);

  display: flex;
  gap: 6px;
  height: 96px;
  user-select: none;
}

/* Both stones show on wood, in either theme. */
.gomoku {
  --ground: #dfb877;
  --lead-0: #26272b;
  --lead-1: #fbfaf7;
  --ink: #4a3112;
}

.sides {
  display: grid;
  align-content: space-between;
  padding-block: 2px;
  font-size: 0.75rem;
}

.plot {
  position: relative;
  flex: 1;
  cursor: pointer;
  touch-action: pan-y;
}

.plot > * {
  position: absolute;
  pointer-events: none;
}

svg {
  width: 100%;
  height: 100%;
  border-radius: 4px;
  background: var(--ground);
}

.lead-0 {
  fill: var(--lead-0);
}

.lead-1 {
  fill: var(--lead-1);
}

polyline,
.even {
  fill: none;
  stroke: var(--ink);
  stroke-linejoin: round;
  vector-effect: non-scaling-stroke;
}

.even {
  opacity: 0.45;
}

.cursor {
  width: 2px;
  height: 100%;
  background: #2b83ea;
  translate: -50%;
}

.dot {
  width: 10px;
  height: 10px;
  border: 1.5px solid #fff;
  border-radius: 50%;
  background: var(--warn-fill);
  translate: -50% -50%;
}

.dot.blunder {
  background: var(--bad-fill);
}

.tip {
  top: 4px;
  left: 50%;
  padding: 1px 8px;
  border-radius: 4px;
  background: rgb(24 22 20 / 88%);
  color: #fff;
  font-size: 0.75rem;
  white-space: nowrap;
  translate: -50%;
}

.tip.low {
  top: auto;
  bottom: 4px;
}
</style>
