<script setup lang="ts">
import { computed, type CSSProperties, useTemplateRef, watchPostEffect } from 'vue';
import { t } from '../../i18n';
import type { Cell, Direction } from '../../protocol';
import FaultBadge from '../FaultBadge.vue';
import { cellName } from '../notation';
import { neighbour, SEATS, sizeOf } from '../position';
import { cssLength, type Space } from '../useSpace';
import type { BoardView } from '../view';
import { SKINS } from './colours';
import DirectionArrow from './DirectionArrow.vue';
import { paintScene } from './scene';
import { useGlide } from './useGlide';
import { useSteering } from './useSteering';

const { view, space, stepMs = 200 } = defineProps<{ view: BoardView; space: Space; stepMs?: number }>();
const emit = defineEmits<{ move: [direction: Direction] }>();

const canvas = useTemplateRef('canvas');
const size = computed(() => sizeOf(view.board));
const cell = computed(() => Math.floor(Math.min(space.width / size.value.cols, space.height / size.value.rows)));
const isPlaying = computed(() => view.seat !== null && !view.result);
const ownHead = computed(() => (view.seat === null || view.result ? undefined : view.board.snakes?.[view.seat][0]));

const description = computed(() => {
  const [blue, red] = SEATS.map((seat) => view.board.snakes?.[seat][0]).map((head) => head && cellName(head, view));
  return t('board.field', { blue, red });
});

/** The step that a review faulted began in the cell behind the head. */
const advice = computed(() =>
  (view.faults ?? []).flatMap(({ seat, severity, better }) => {
    const [head, neck] = view.board.snakes?.[seat] ?? [];
    return head && neck && typeof better === 'string' ? { seat, severity, better, head, neck } : [];
  }),
);

const { before, progress } = useGlide(
  () => view.board,
  () => stepMs,
);
const swipeListeners = useSteering(
  () => isPlaying.value,
  (direction) => emit('move', direction),
);

watchPostEffect(() => {
  const winner = view.result?.winner ?? null;
  const loser = winner === null ? null : winner === 0 ? 1 : 0;
  const scene = { board: view.board, before: before.value, progress: progress.value, loser } as const;
  if (canvas.value) paintScene(canvas.value, scene, cell.value);
});

function over({ row, col }: Cell): CSSProperties {
  return { top: cssLength(row * cell.value, space), left: cssLength(col * cell.value, space) };
}
</script>

<template>
  <div class="arena" :style="{ '--cell': cssLength(cell, space), '--own': SKINS[view.seat ?? 0].edge }">
    <canvas
      ref="canvas"
      role="img"
      :aria-label="description"
      :class="{ steerable: isPlaying }"
      :style="{ width: cssLength(cell * size.cols, space), height: cssLength(cell * size.rows, space) }"
      v-on="swipeListeners"
    />
    <template v-if="ownHead">
      <div v-if="view.history.length === 0" class="marker you" :style="over(ownHead)">
        <span :class="view.seat === 0 ? 'below' : 'above'">{{ t('board.thisIsYou') }}</span>
      </div>
      <div
        v-if="typeof view.pending === 'string'"
        class="marker choice"
        :style="over(neighbour(ownHead, view.pending))"
      >
        <DirectionArrow :direction="view.pending" />
      </div>
    </template>
    <template v-for="{ seat, severity, better, head, neck } in advice" :key="seat">
      <div class="marker choice better" :style="over(neighbour(neck, better))">
        <DirectionArrow :direction="better" />
      </div>
      <div class="marker" :style="over(head)"><FaultBadge :severity corner /></div>
    </template>
  </div>
</template>

<style scoped>
.arena {
  --badge-inset: -6%;

  position: relative;
}

canvas {
  display: block;
  border-radius: 6px;
  box-shadow: var(--board-shadow);
}

.steerable {
  touch-action: none;
}

.marker {
  position: absolute;
  width: var(--cell);
  height: var(--cell);
  pointer-events: none;
}

.choice {
  display: grid;
  place-content: center;
  background: radial-gradient(closest-side, rgb(255 255 255 / 80%) 72%, transparent 75%);
  color: var(--own);
  font-size: calc(var(--cell) * 0.5);
}

.better {
  background: radial-gradient(closest-side, var(--good-fill) 74%, #fff 78% 88%, transparent 92%);
  color: #fff;
}

.you::before {
  position: absolute;
  inset: -10%;
  border: 3px solid #fff;
  border-radius: 50%;
  content: '';
}

/* The label lies on the border wall, where it hides nothing that matters. */
.you span {
  position: absolute;
  padding: 0 0.7em;
  border: 2px solid #fff;
  border-radius: 1em;
  background: var(--own);
  color: #fff;
  font-size: max(0.75rem, var(--cell) * 0.34);
  font-weight: 600;
  line-height: 1.45;
  white-space: nowrap;
}

.below {
  top: 112%;
  left: -50%;
}

.above {
  right: -50%;
  bottom: 112%;
}

@media (prefers-reduced-motion: no-preference) {
  .you::before {
    animation: beckon 700ms ease-in-out 8 alternate;
  }
}

@keyframes beckon {
  to {
    opacity: 0.4;
    scale: 1.35;
  }
}
</style>
