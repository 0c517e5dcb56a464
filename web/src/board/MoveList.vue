<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue';
import { familyOf } from '../games';
import { t } from '../i18n';
import type { Board, Fault, Seat } from '../protocol';
import { moveName } from '../labels';
import FaultBadge from './FaultBadge.vue';
import { actionOf, SEATS, type Turn } from './position';
import SeatMark from './SeatMark.vue';
import DirectionArrow from './snake/DirectionArrow.vue';
import { useSpace } from './useSpace';

const { game, history, current, faults } = defineProps<{
  game: string;
  board: Board;
  history: Turn[];
  /** How many turns are on the board. Giving it makes the moves selectable. */
  current?: number;
  faults?: Fault[];
}>();
/** `turn` counts as `current` does, so the first move is 1. */
const emit = defineEmits<{ select: [turn: number] }>();

const scroller = useTemplateRef('scroller');
const shown = computed(() => current ?? history.length);
/** Whether two turns fit on a line. */
const paired = computed(() => familyOf(game) !== 'snake' && history.every(isShort));

function isShort([first, second]: Turn): boolean {
  return !(first && second) && (actionOf(first ?? second)?.length ?? 0) <= 8;
}

function faultsOf(turn: number, seat: Seat): Fault[] {
  return faults?.filter((fault) => fault.turn === turn && fault.seat === seat) ?? [];
}

// `scrollIntoView` would scroll the page as well.
function revealShown(): void {
  const list = scroller.value;
  if (!list) return;
  const entry = list.querySelector<HTMLElement>('[aria-current]');
  list.scrollTop = entry ? entry.offsetTop - (list.clientHeight - entry.offsetHeight) / 2 : 0;
}

// What appears beside the list, such as the result, takes room from it.
const space = useSpace(scroller);
watch([shown, space], revealShown, { flush: 'post' });
</script>

<template>
  <div class="move-list">
    <div ref="scroller" class="scroller" role="group" tabindex="0" :aria-label="t('board.moves')">
      <slot />
      <p v-if="history.length === 0">{{ t('board.noMoves') }}</p>
      <ol v-else :class="{ paired }">
        <li v-for="(moves, index) in history" :key="index">
          <component
            :is="current === undefined ? 'div' : 'button'"
            class="entry"
            :tabindex="current === undefined ? undefined : -1"
            :aria-current="index + 1 === shown ? 'step' : undefined"
            @click="current !== undefined && emit('select', index + 1)"
          >
            <span class="number">{{ index + 1 }}</span>
            <template v-for="seat in SEATS" :key="seat">
              <span v-if="moves[seat]" class="move">
                <SeatMark :game :seat class="mark" />
                <DirectionArrow v-if="typeof moves[seat] === 'string'" :direction="moves[seat]" />
                <bdi class="wraps">{{ moveName(moves[seat], { game, board }) }}</bdi>
                <FaultBadge v-for="{ severity } in faultsOf(index, seat)" :key="severity" :severity />
              </span>
            </template>
          </component>
        </li>
      </ol>
    </div>
  </div>
</template>

<style scoped>
.move-list {
  position: relative;
  height: 100%;
}

.scroller {
  position: absolute;
  inset: 0;
  overflow-y: auto;
  outline-offset: -2px;
  scrollbar-width: thin;
}

p {
  display: grid;
  place-content: center;
  height: 100%;
  margin: 0;
  color: var(--muted);
}

ol {
  display: grid;
  margin: 0;
  padding: 0;
  list-style: none;
}

.paired {
  grid-template-columns: repeat(2, minmax(0, 1fr));
}

ol:not(.paired) li:nth-child(even),
.paired li:is(:nth-child(4n + 3), :nth-child(4n)) {
  background: color-mix(in srgb, currentcolor 4%, transparent);
}

.entry {
  display: flex;
  align-items: center;
  gap: 0.6rem;
  width: 100%;
  padding: 0.3rem 0.5rem;
  border: 0;
  background: none;
  color: inherit;
  font: inherit;
  font-variant-numeric: tabular-nums;
}

button.entry {
  cursor: pointer;
}

button.entry:hover,
.entry[aria-current] {
  background: color-mix(in srgb, var(--accent) 16%, transparent);
}

.entry[aria-current] {
  font-weight: 600;
}

.number {
  min-width: 3ch;
  font-size: 0.8em;
  text-align: right;
}

.entry:not([aria-current], :hover) .number {
  color: var(--muted);
}

.move {
  display: flex;
  flex: 1;
  align-items: center;
  min-width: 0;
  text-align: start;
  gap: 0.4rem;
}

.mark {
  font-size: 0.8em;
}
</style>
