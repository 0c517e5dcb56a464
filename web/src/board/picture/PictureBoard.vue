<!-- A game file's picture, over a tray for the moves that are buttons and for the move that is being chosen. -->
<script setup lang="ts">
import { computed, nextTick, useTemplateRef, watch } from 'vue';
import { t } from '../../i18n';
import type { Move } from '../../protocol';
import { actionOf } from '../position';
import type { Space } from '../useSpace';
import type { BoardView } from '../view';
import { describeLastTurn } from './descriptions';
import { widthOf } from './lettering';
import MoveButtons from './MoveButtons.vue';
import { blocksOf, blocksOfView, cellsOf, isGrid } from './parts';
import PictureGrid from './PictureGrid.vue';
import { useChoosing } from './useChoosing';
import { useFit } from './useFit';

const LINES_READ_OUT = 6;
const FADE_PX = 14;

const { view, space } = defineProps<{ view: BoardView; space: Space }>();
const emit = defineEmits<{ move: [move: Move] }>();

const [root, region] = [useTemplateRef('root'), useTemplateRef('region')];
const blocks = computed(() => (view.picture ? blocksOf(view.picture) : blocksOfView(view.view)));
const grids = computed(() => blocks.value.filter(isGrid));
const fit = useFit(blocks, region, useTemplateRef('content'));
const play = (action: string): void => emit('move', { action });
const choosing = useChoosing(() => view, grids, play);

// These change at most once, so that the picture stays where it is as buttons and parts come and go.
const hasBoard = useEver(() => grids.value.some(({ style }) => style !== 'cards'));
const hasSteps = useEver(() => cellsOf(grids.value).some((cell) => cell.move));
const hasRowsOfButtons = useEver(() => {
  const width = choosing.buttons.reduce((sum, move) => sum + Math.max(80, 15 * widthOf(move) + 38), 0);
  return choosing.buttons.length > 6 || width > space.width / space.density - 32;
});
const hasScrolled = useEver(() => fit.scrolls);
/** Asks a phone's layout for more height, until the player needs to see the result below. */
const isCramped = computed(() => hasScrolled.value && (view.seat === null || !view.result));
const playedByButtons = computed(() => !hasBoard.value && !hasSteps.value);

const announcement = computed(() => {
  const lines = blocks.value.flatMap((block) => (isGrid(block) || block.aligned ? [] : block.lines));
  return [...describeLastTurn(view), ...lines.slice(0, LINES_READ_OUT)].join('. ');
});

function useEver(holds: () => boolean) {
  return computed<boolean>((held) => held || holds());
}

function onKey(event: KeyboardEvent): void {
  if (!choosing.partial || event.target instanceof HTMLInputElement) return;
  if (event.key === 'Escape') choosing.clear();
  else if (event.key === 'Backspace') choosing.undo();
}

/** Scrolls to a cell that can be clicked, unless one is in view. `scrollIntoView` would scroll the page as well. */
function revealOpenCell(): void {
  if (!fit.scrolls || !region.value) return;
  const frame = region.value.getBoundingClientRect();
  const beyond = (low: number, high: number): number => (low < 0 ? low - FADE_PX : high > 0 ? high + FADE_PX : 0);
  const [nearest] = [...region.value.querySelectorAll('.open')]
    .map((cell) => cell.getBoundingClientRect())
    .map(({ left, right, top, bottom }) => ({
      left: beyond(left - frame.left, right - frame.right),
      top: beyond(top - frame.top, bottom - frame.bottom),
    }))
    .sort((one, other) => Math.hypot(one.left, one.top) - Math.hypot(other.left, other.top));
  if (nearest) region.value.scrollBy(nearest);
}
watch([() => choosing.open, () => fit.scrolls, () => fit.height], () => nextTick(revealOpenCell), { flush: 'post' });

// The cell or button that has the focus may be gone after a move, and the keyboard would start again from the top.
watch([blocks, () => choosing.buttons, () => choosing.partial], async () => {
  const [element, held] = [root.value, document.activeElement];
  if (!element?.contains(held)) return;
  await nextTick();
  if (element.contains(document.activeElement) && document.activeElement !== element) return;
  const playable = element.querySelector<HTMLElement>('.open, button[tabindex="0"][aria-disabled="false"]');
  (playable ?? element).focus({ preventScroll: true });
});
</script>

<template>
  <div
    ref="root"
    class="picture-board"
    :class="{ table: !hasBoard, cramped: isCramped }"
    role="group"
    tabindex="-1"
    :aria-label="t('board.picture.region')"
    @keydown="onKey"
  >
    <div ref="region" class="region" :class="{ scrolls: fit.scrolls }" :tabindex="fit.scrolls ? 0 : undefined">
      <div class="steady" :style="{ minHeight: `${fit.height}px`, '--picture-width': `${fit.width}px` }">
        <div ref="content" class="content">
          <template v-for="(block, index) in blocks" :key="index">
            <PictureGrid v-if="isGrid(block)" :grid="block" :size="fit.cellSize(block)" :view :choosing />
            <div
              v-else
              class="lines"
              :class="{ aligned: block.aligned, raw: !view.picture }"
              :style="view.picture && { fontSize: `${fit.fontSize(block)}px` }"
            >
              <p v-for="(line, number) in block.lines" :key="number" dir="auto">{{ line }}</p>
            </div>
          </template>
        </div>
      </div>
    </div>
    <div v-if="view.seat !== null" class="tray" :class="{ tall: hasRowsOfButtons || playedByButtons }">
      <div v-if="choosing.partial" class="partial">
        <button v-if="choosing.partial.isLegal" class="button primary" @click="choosing.confirm">
          {{ t('board.picture.play', { move: choosing.partial.text }) }}
        </button>
        <bdi v-else>{{ choosing.partial.text }}…</bdi>
        <button class="button" @click="choosing.undo">{{ t('board.picture.undo') }}</button>
      </div>
      <MoveButtons
        v-else-if="choosing.buttons.length"
        :moves="choosing.buttons"
        :enabled="view.canMove"
        :forced="view.canMove && view.legalMoves?.length === 1"
        :pending="actionOf(view.pending)"
        @move="play"
      />
    </div>
    <p class="visually-hidden" aria-live="polite" aria-atomic="true">
      <span :key="view.history.length">{{ choosing.partial?.text ?? announcement }}</span>
    </p>
  </div>
</template>

<style scoped>
.picture-board {
  position: absolute;
  inset: 0;
  display: flex;
  flex-direction: column;
  gap: 4px;
  outline: none;
}

/* Cards and text have no board of their own, so they lie on a table. */
.table {
  padding: 8px;
  border-radius: var(--radius);
  background: #24573f;
  box-shadow:
    inset 0 0 90px rgb(0 0 0 / 28%),
    var(--board-shadow);
  color: #f4f2ec;
  color-scheme: light;
}

.table :deep(:is(button, input, .region):focus-visible) {
  outline-color: #fff;
}

.region {
  display: flex;
  flex: 1 1 0;
  min-height: 0;
}

.scrolls {
  padding-block: 10px;
  overflow: auto;
  outline-offset: -2px;
  /* Phones show no scroll bar, so fading edges say that there is more. */
  mask-image: linear-gradient(rgb(0 0 0 / 25%), #000 14px calc(100% - 14px), rgb(0 0 0 / 25%));
  scrollbar-width: thin;
}

/* Unlike centring the region's items, a margin leaves what overflows within reach of the scroll bars. */
.steady {
  margin: auto;
}

.content {
  display: flex;
  flex-direction: column;
  align-items: center;
  gap: 6px;
}

.table .content {
  gap: calc(var(--picture-width) / 56);
}

.lines {
  max-width: calc(var(--picture-width) - 16px);
  overflow: hidden;
  font-weight: 500;
  line-height: 1.35;
  text-align: center;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
  user-select: text;
}

.lines p {
  min-height: 1.35em;
}

.aligned {
  font-family: var(--mono);
  text-align: start;
}

.raw {
  font-size: clamp(0.85rem, var(--picture-width) / 36, 1.1rem);
  width: min(var(--picture-width) - 16px, 44ch);
}

.tray {
  display: flex;
  flex: 0 0 48px;
  flex-direction: column;
  min-height: 0;
}

.tall {
  --button-width: 84px;
  --button-height: 52px;

  flex-basis: 38%;
}

.partial {
  display: flex;
  align-items: center;
  justify-content: center;
  gap: 12px;
  padding: 4px;
  font-weight: 600;
  white-space: nowrap;
}

.partial > :first-child {
  min-width: 0;
  overflow: hidden;
}
</style>
