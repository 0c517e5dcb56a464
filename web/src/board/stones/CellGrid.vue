<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue';
import { t } from '../../i18n';
import type { Cell, Seat } from '../../protocol';
import { cellAfterKey } from '../cursor';
import { cellName } from '../notation';
import { sameCell, sizeOf } from '../position';
import type { BoardView } from '../view';
import BoardHint from './BoardHint.vue';
import { describeLastMove, describeSquare } from './descriptions';
import PointMark from './PointMark.vue';
import SquareMarks from './SquareMarks.vue';
import { type Square, squaresOf } from './squares';

const { view, confirmTouch } = defineProps<{
  view: BoardView;
  /** Whether a touch only selects, because the cells are smaller than a finger. */
  confirmTouch?: boolean;
}>();
const emit = defineEmits<{ move: [cell: Cell] }>();
defineSlots<{ piece(props: { seat: Seat; square: Square }): unknown }>();

const grid = useTemplateRef('grid');
const size = computed(() => sizeOf(view.board).rows);
const rows = computed(() => squaresOf(view));
const focused = ref<Cell | null>(null);
const selected = ref<Cell | null>(null);
/** The point that the player last tried. Any objection to it is shown. */
const tried = ref<Cell | null>(null);
const objection = computed(() => tried.value && rows.value[tried.value.row]?.[tried.value.col]?.objection);
const hasOffers = computed(() => view.marks?.some(({ kind }) => kind === 'offer'));
const nextStone = computed(() => view.nextStone ?? view.seat);
const tabStop = computed(() => focused.value ?? { row: size.value >> 1, col: size.value >> 1 });
let touched = false;

const announcement = computed(() => describeLastMove(view));

watch(
  [() => view.history.length, () => view.canMove, () => view.undoable],
  () => (selected.value = tried.value = null),
);
watch(size, () => (focused.value = null));

function choose(square: Square, onlySelects = false): void {
  tried.value = square.objection ? square.cell : null;
  selected.value = square.playable && onlySelects ? square.cell : null;
  if (square.playable && !onlySelects) emit('move', square.cell);
}

function onClick(square: Square): void {
  choose(square, confirmTouch && !view.undoable && touched && !sameCell(square.cell, selected.value));
}

// Safari reports every click as the mouse's, so the kind of pointer is noted beforehand.
function onPointerDown(event: PointerEvent): void {
  touched = event.pointerType === 'touch';
}

// An onlooker's click must not move the focus here, where it would take the arrow keys from a replay or an analysis.
// Nor may it stay in a field, which would take them too.
function onMouseDown(event: MouseEvent): void {
  if (view.seat !== null) return;
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

function onKey(event: KeyboardEvent, square: Square): void {
  const target = cellAfterKey(event, square.cell, sizeOf(view.board));
  if (target) grid.value?.querySelector<HTMLElement>(`[data-cell="${cellName(target, view)}"]`)?.focus();
  else if (event.key === 'Enter' || event.key === ' ') choose(square);
  else return;
  event.preventDefault();
}
</script>

<template>
  <div class="cell-grid">
    <span v-if="view.area" class="area" :style="{ '--side': view.area }" />
    <div
      ref="grid"
      role="grid"
      :aria-label="t('board.grid', { size })"
      @pointerdown="onPointerDown"
      @mousedown="onMouseDown"
    >
      <div v-for="(squares, row) in rows" :key="row" role="row">
        <div
          v-for="square in squares"
          :key="square.cell.col"
          role="gridcell"
          :data-cell="square.name"
          :aria-label="describeSquare(view.game, square)"
          :aria-selected="sameCell(square.cell, selected) || undefined"
          :tabindex="sameCell(square.cell, tabStop) ? 0 : -1"
          :class="{
            playable: square.playable,
            aimed: selected && (selected.row === row || selected.col === square.cell.col),
          }"
          @focus="focused = square.cell"
          @click="onClick(square)"
          @keydown="onKey($event, square)"
        >
          <span v-if="square.stone !== null" class="piece"><slot name="piece" :seat="square.stone" :square /></span>
          <span
            v-else-if="nextStone !== null && (square.playable || square.pending) && square.mark?.stone === undefined"
            class="piece ghost"
            :class="{ pending: square.pending }"
          >
            <slot name="piece" :seat="nextStone" :square />
          </span>
          <PointMark v-if="square.mark" :mark="square.mark" />
          <SquareMarks v-if="square.forbidden || square.fault || square.betterFor !== undefined" :square>
            <slot v-if="square.betterFor !== undefined" name="piece" :seat="square.betterFor" :square />
          </SquareMarks>
        </div>
      </div>
    </div>
    <BoardHint v-if="selected" :above="selected.row > size / 2">
      {{ t('board.tapAgain', { cell: cellName(selected, view) }) }}
    </BoardHint>
    <BoardHint v-if="tried && objection" :above="tried.row > size / 2" :in-margin="hasOffers">{{
      objection
    }}</BoardHint>
    <p class="visually-hidden" aria-live="polite" aria-atomic="true">
      {{ announcement }}
    </p>
  </div>
</template>

<style scoped>
.cell-grid {
  position: relative;
  touch-action: manipulation;
}

.area {
  position: absolute;
  inset: calc(50% - var(--side) * var(--cell) / 2);
  border-radius: 4px;
  outline: 2px solid #17692a;
  background: rgb(190 255 170 / 40%);
}

[role='row'] {
  display: flex;
}

[role='gridcell'] {
  position: relative;
  flex: none;
  width: var(--cell);
  height: var(--cell);
}

[role='gridcell']:focus-visible,
[aria-selected='true'] {
  z-index: 1;
  border-radius: 14%;
  outline: 2px solid #0b4fc4;
  outline-offset: -1px;
  box-shadow: 0 0 0 3px rgb(255 255 255 / 85%);
}

.playable {
  cursor: pointer;
}

.aimed {
  background: rgb(255 255 255 / 30%);
}

.piece {
  position: absolute;
  inset: 0;
  pointer-events: none;
}

.ghost {
  display: none;
  opacity: var(--ghost-opacity);
}

.ghost.pending,
[aria-selected='true'] > .ghost {
  display: block;
  opacity: 0.7;
}

:focus-visible > .ghost {
  display: block;
}

@media (hover: hover) {
  :hover > .ghost {
    display: block;
  }
}
</style>
