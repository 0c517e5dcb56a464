<script setup lang="ts">
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue';
import { t } from '../../i18n';
import type { Cell, PictureCell } from '../../protocol';
import { cellAfterKey } from '../cursor';
import { sameCell } from '../position';
import type { BoardView } from '../view';
import CellFace from './CellFace.vue';
import { coordinatesOf } from './coordinates';
import { describeCell } from './descriptions';
import { cellsOf, type Grid } from './parts';
import type { Choosing } from './useChoosing';

/** A touch on a smaller cell only selects it. */
const FINGER_PX = 28;

const { grid, size, view, choosing } = defineProps<{ grid: Grid; size: number; view: BoardView; choosing: Choosing }>();

const root = useTemplateRef('root');
const coordinates = computed(() => (size < FINGER_PX ? { cols: [], rows: [] } : coordinatesOf(grid)));
const inCards = computed(() => grid.style === 'cards');
const focused = ref<Cell | null>(null);
const hovered = ref<string | null>();
const before = shallowRef<Grid | null>(null);
let touched = false;

watch(
  () => grid,
  (now, last) => (before.value = now.style === last.style && now.cols === last.cols ? last : null),
);

const isEmpty = (cell?: PictureCell | null): boolean => cell?.piece == null && !cell?.label;

/** How a disc that was not there a turn ago arrives. In holes it falls, if it could have. */
function arrivalOf({ row, col }: Cell): 'falls' | 'lands' | 'turns' | undefined {
  const [piece, last] = [grid.rows[row]?.[col]?.piece, before.value?.rows[row]?.[col]?.piece];
  if (!before.value || inCards.value || piece == null || piece === last) return undefined;
  if (last != null) return 'turns';
  const isOnTop = grid.rows.every((cells, at) => isEmpty(cells[col]) === at < row);
  return grid.style === 'holes' && isOnTop ? 'falls' : 'lands';
}

const rows = computed(() => {
  // Where a whole column carries one move, its empty cells show that and its discs are left alone.
  const onEmptyCells = new Set(cellsOf([grid]).map((cell) => isEmpty(cell) && cell.move));
  return grid.rows.map((cells, row) =>
    cells.map((cell, col) => {
      const step = cell?.move ?? '';
      const open = choosing.open.has(step);
      const selected = choosing.selected.includes(step);
      const showsStep = inCards.value || isEmpty(cell) || !onEmptyCells.has(step);
      const looks = {
        open,
        hinted: open && showsStep,
        closed: inCards.value && Boolean(step) && !open && !selected && view.canMove,
        vacant: isEmpty(cell),
        marked: cell?.mark,
        dark: (row + col) % 2 === 1,
      };
      const at = { row, col };
      return { at, cell, step, looks, selected, name: describeCell(view, grid.style, cell, open) };
    }),
  );
});

const tabStop = computed(() => {
  const all = rows.value.flat();
  return (all.find(({ at }) => sameCell(at, focused.value)) ?? all.find(({ looks }) => looks.open) ?? all[0])?.at;
});

// Safari reports every click as the mouse's, so the kind of pointer is noted beforehand.
function onPointerDown(event: PointerEvent): void {
  touched = event.pointerType === 'touch';
}

// An onlooker's click must not move the focus here, where it would take the arrow keys from a replay.
function onMouseDown(event: MouseEvent): void {
  if (view.seat === null) event.preventDefault();
}

/** Rows may be ragged or empty, so this goes to the nearest cell that there is. */
function focusNear(target: Cell, from: Cell): void {
  const filled = [...grid.rows.keys()].filter((row) => grid.rows[row]?.length);
  const onward =
    target.row < from.row ? filled.findLast((it) => it <= target.row) : filled.find((it) => it >= target.row);
  const row = onward ?? (target.row < from.row ? filled[0] : filled.at(-1));
  const cells = root.value?.children[row ?? from.row]?.children;
  (cells?.[Math.min(target.col, cells.length - 1)] as HTMLElement | undefined)?.focus();
}

function onKey(event: KeyboardEvent, at: Cell, step: string): void {
  const target = cellAfterKey(event, at, { rows: grid.rows.length, cols: grid.cols });
  if (target) focusNear(target, at);
  else if (event.key !== 'Enter' && event.key !== ' ') return;
  else if (!event.repeat) choosing.choose(step);
  event.preventDefault();
}
</script>

<template>
  <div
    ref="root"
    class="grid"
    :class="grid.style"
    :style="{ fontSize: `${size}px`, padding: `${grid.rim}em`, '--row-height': `${grid.rowHeight}em` }"
    :role="grid.cols ? 'grid' : undefined"
    :aria-label="
      grid.cols ? t(`board.picture.${inCards ? 'cards' : 'board'}`, { rows: rows.length, cols: grid.cols }) : undefined
    "
    @pointerdown="onPointerDown"
    @pointerleave="hovered = null"
    @mousedown="onMouseDown"
  >
    <div
      v-for="(cells, row) in rows"
      :key="row"
      class="cells"
      :style="{ '--filled': `${cells.length}em` }"
      :role="cells.length ? 'row' : undefined"
    >
      <div
        v-for="{ at, cell, step, looks, selected, name } in cells"
        :key="at.col"
        role="gridcell"
        class="cell"
        :class="[looks, { selected, hovered: looks.open && step === hovered }]"
        :data-move="step || undefined"
        :title="looks.open && !inCards ? step : undefined"
        :aria-label="name"
        :aria-selected="selected || undefined"
        :aria-disabled="looks.closed || undefined"
        :tabindex="sameCell(at, tabStop) ? 0 : -1"
        @pointerenter="hovered = $event.pointerType === 'touch' ? null : step"
        @focus="focused = at"
        @click="choosing.choose(step, touched && size < FINGER_PX)"
        @keydown="onKey($event, at, step)"
      >
        <CellFace
          v-if="cell && (inCards || !looks.vacant)"
          :key="cell.piece ?? 'none'"
          :class="arrivalOf(at)"
          :style="{ '--row': row }"
          :cell
          :grid-style="grid.style"
        />
        <i
          v-if="row === rows.length - 1 && coordinates.cols.length"
          class="col-name"
          :data-name="coordinates.cols[at.col]"
        />
        <i v-if="at.col === 0 && coordinates.rows.length" class="row-name" :data-name="coordinates.rows[row]" />
      </div>
    </div>
  </div>
</template>

<style scoped src="./grids.css"></style>
