<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue';
import { t } from '../../i18n';
import type { Cell, Seat } from '../../wire';
import { cellName, familyOf, placement, sameCell, sizeOf } from '../position';
import type { BoardView } from '../view';
import { cellAfterKey } from './cursor';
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
const tabStop = computed(() => focused.value ?? { row: size.value >> 1, col: size.value >> 1 });
let touched = false;

const announcement = computed(() => {
  const last = placement(view.history.at(-1));
  return last ? t('board.played', { side: sideName(last.seat), cell: cellName(last.cell) }) : '';
});

watch([() => view.history.length, () => view.canMove], () => (selected.value = null));
watch(size, () => (focused.value = null));

function sideName(seat: Seat): string {
  return t(`board.side.${familyOf(view.game)}.${seat}`);
}

function describe(square: Square): string {
  const content = square.stone === null ? t('board.empty') : sideName(square.stone);
  const notes = [square.last && t('board.lastMove'), square.winning && t('board.winningLine')];
  return [square.name, content, ...notes].filter(Boolean).join(', ');
}

function play(square: Square): void {
  if (!square.playable) return;
  selected.value = null;
  emit('move', square.cell);
}

function onClick(square: Square): void {
  const onlySelects = confirmTouch && touched && !sameCell(square.cell, selected.value);
  if (onlySelects) selected.value = square.playable ? square.cell : null;
  else play(square);
}

// Safari reports every click as the mouse's, so the kind of pointer is noted beforehand.
function onPointerDown(event: PointerEvent): void {
  touched = event.pointerType === 'touch';
}

// An onlooker's click must not move the focus here, where it would take the arrow keys from a replay.
function onMouseDown(event: MouseEvent): void {
  if (view.seat === null) event.preventDefault();
}

function onKey(event: KeyboardEvent, square: Square): void {
  const target = cellAfterKey(event, square.cell, size.value);
  if (target) grid.value?.querySelector<HTMLElement>(`[data-cell="${cellName(target)}"]`)?.focus();
  else if (event.key === 'Enter' || event.key === ' ') play(square);
  else return;
  event.preventDefault();
}
</script>

<template>
  <div class="cell-grid">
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
          :key="square.name"
          role="gridcell"
          :data-cell="square.name"
          :aria-label="describe(square)"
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
            v-else-if="view.seat !== null && (square.playable || square.pending)"
            class="piece ghost"
            :class="{ pending: square.pending }"
          >
            <slot name="piece" :seat="view.seat" :square />
          </span>
        </div>
      </div>
    </div>
    <p v-if="selected" class="hint" :class="{ above: selected.row > size / 2 }" role="alert">
      {{ t('board.tapAgain', { cell: cellName(selected) }) }}
    </p>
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

.hint {
  position: absolute;
  z-index: 2;
  bottom: 0.5rem;
  left: 50%;
  margin: 0;
  padding: 0.3rem 0.8rem;
  border-radius: 1rem;
  background: rgb(24 22 20 / 88%);
  color: #fff;
  font-size: 0.85rem;
  white-space: nowrap;
  translate: -50%;
  pointer-events: none;
}

.hint.above {
  top: 0.5rem;
  bottom: auto;
}
</style>
