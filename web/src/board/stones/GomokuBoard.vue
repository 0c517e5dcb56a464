<script setup lang="ts">
import { computed, useTemplateRef, watchPostEffect } from 'vue';
import type { Cell } from '../../protocol';
import { rowName } from '../notation';
import { sizeOf } from '../position';
import { cssLength, type Space } from '../useSpace';
import type { BoardView } from '../view';
import CellGrid from './CellGrid.vue';
import { fitGoban, paintGoban } from './goban';
import GoStone from './GoStone.vue';

const LARGE_SIZE = 9;

const { view, space } = defineProps<{ view: BoardView; space: Space }>();
const emit = defineEmits<{ move: [cell: Cell] }>();

const wood = useTemplateRef('wood');
const size = computed(() => sizeOf(view.board).rows);
const goban = computed(() => fitGoban(size.value, space));
// The same list is kept from move to move, so that the wood is not painted again.
const rowNames = computed<string[]>((last) => {
  const names = view.board.cells.map((_, row) => rowName(row, view));
  return last?.join() === names.join() ? last : names;
});

watchPostEffect(() => {
  if (wood.value) paintGoban(wood.value, goban.value, rowNames.value);
});
</script>

<template>
  <div class="goban" :style="{ '--cell': cssLength(goban.cell, space), padding: cssLength(goban.margin, space) }">
    <canvas ref="wood" aria-hidden="true" />
    <CellGrid :view :confirm-touch="size >= LARGE_SIZE" @move="emit('move', $event)">
      <template #piece="{ seat, square }">
        <GoStone :seat class="placed" :class="{ last: square.last, winning: square.winning }">
          <span v-if="square.number" class="number" aria-hidden="true">{{ square.number }}</span>
        </GoStone>
      </template>
    </CellGrid>
  </div>
</template>

<style scoped>
.goban {
  --ghost-opacity: 0.5;

  position: relative;
}

canvas {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  border-radius: 6px;
  box-shadow: var(--board-shadow);
}

.placed {
  position: absolute;
  inset: 3%;
  font-size: var(--cell);
}

.number {
  position: absolute;
  inset: 0;
  display: grid;
  place-content: center;
  color: #fff;
  font-size: 0.46em;
  font-weight: 600;
  letter-spacing: -0.04em;
}

.white > .number {
  color: #111;
}

.last > .number {
  inset: 4%;
  border: max(1.5px, 0.12em) solid #f0442e;
  border-radius: 50%;
}

.last:empty::after {
  position: absolute;
  inset: 36%;
  border-radius: 50%;
  background: #f0442e;
  content: '';
}

.placed.winning {
  box-shadow:
    0 0 0 max(2px, 0.07em) #e5301a,
    0 0 0.35em 0.1em rgb(255 80 40 / 60%);
}

@media (prefers-reduced-motion: no-preference) {
  .last {
    animation: settle 140ms ease-out;
  }
}

@keyframes settle {
  from {
    scale: 1.2;
  }
}
</style>
