<script setup lang="ts">
import { computed } from 'vue';
import type { Cell } from '../../protocol';
import { columnName } from '../notation';
import { cssLength, type Space } from '../useSpace';
import type { BoardView } from '../view';
import CellGrid from './CellGrid.vue';
import PenMark from './PenMark.vue';

const { view, space } = defineProps<{ view: BoardView; space: Space }>();
const emit = defineEmits<{ move: [cell: Cell] }>();

const lengths = computed(() => {
  const room = Math.min(space.width, space.height);
  const margin = Math.round(room * 0.06);
  return { '--margin': cssLength(margin, space), '--cell': cssLength(Math.floor((room - 2 * margin) / 3), space) };
});

const strike = computed(() => {
  const line = view.result?.line;
  return line?.map(({ row, col }) => `${col * 100 + 50},${row * 100 + 50}`).join(' ');
});
</script>

<template>
  <div class="slate" :style="lengths">
    <svg class="layer" viewBox="0 0 300 300" aria-hidden="true">
      <path class="rules" d="M100 5V295M200 5V295M5 100H295M5 200H295" />
      <polyline v-if="strike" class="strike" :points="strike" pathLength="1" />
      <g v-for="index in 3" :key="index">
        <text :x="index * 100 - 50" y="-9">{{ columnName(index - 1) }}</text>
        <text x="-9" :y="index * 100 - 50">{{ index }}</text>
      </g>
    </svg>
    <CellGrid :view @move="emit('move', $event)">
      <template #piece="{ seat, square }">
        <span v-if="square.last && !strike" class="highlight" />
        <PenMark :seat class="mark" :class="{ last: square.last, beaten: strike && !square.winning }" />
      </template>
    </CellGrid>
  </div>
</template>

<style scoped>
.slate {
  --ghost-opacity: 0.25;
  --ring-inset: 8%;
  --badge-inset: 8%;

  position: relative;
  padding: var(--margin);
  border-radius: 10px;
  background: var(--surface);
  box-shadow: var(--board-shadow);
}

.layer {
  position: absolute;
  top: var(--margin);
  left: var(--margin);
  width: calc(3 * var(--cell));
  height: calc(3 * var(--cell));
  overflow: visible;
  fill: none;
  stroke-linecap: round;
  pointer-events: none;
}

.rules {
  stroke: color-mix(in srgb, currentcolor 22%, transparent);
  stroke-width: 3;
}

text {
  fill: currentcolor;
  font-size: 10px;
  opacity: 0.7;
  text-anchor: middle;
  dominant-baseline: central;
}

.highlight {
  position: absolute;
  inset: 7%;
  border-radius: 10%;
  background: color-mix(in srgb, currentcolor 8%, transparent);
}

.mark {
  position: absolute;
  inset: 21%;
  width: 58%;
  height: 58%;
}

.beaten {
  opacity: 0.35;
}

.strike {
  stroke: rgb(255 200 40 / 30%);
  stroke-width: 84;
  stroke-dasharray: 1;
}

@media (prefers-reduced-motion: no-preference) {
  .last {
    animation: appear 160ms ease-out;
  }

  .strike {
    animation: draw 350ms ease-out;
  }
}

@keyframes appear {
  from {
    scale: 0.7;
  }
}

@keyframes draw {
  from {
    stroke-dashoffset: 1;
  }
}
</style>
