<!-- The legal moves that no cell leads to. They are one stop for the Tab key, and the arrow keys go through them. -->
<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue';
import { t } from '../../i18n';
import { ARROW_KEYS, hasModifier } from '../keys';
import { widthOf } from './lettering';

const FEW = 6;
const FILTERED_FROM = 60;
const MOST_SHOWN = 1000;

const { moves, enabled } = defineProps<{
  moves: string[];
  enabled: boolean;
  /** Whether the player has no other move, as when they must pass. */
  forced: boolean;
  pending?: string;
}>();
const emit = defineEmits<{ move: [move: string] }>();

const list = useTemplateRef('list');
const typed = ref('');
const focused = ref<string | null>(null);
const hasFilter = computed(() => moves.length > FILTERED_FROM);
const sought = computed(() => (hasFilter.value ? fold(typed.value.trim()) : ''));
const matches = computed(() => moves.filter((move) => fold(move).includes(sought.value)));
const shown = computed(() => matches.value.slice(0, MOST_SHOWN));
const tabStop = computed(() => shown.value.find((move) => move === focused.value) ?? shown.value[0]);
const widest = computed(() => Math.max(0, ...moves.map(widthOf)));

watch(
  () => enabled,
  () => enabled && (typed.value = ''),
);

/** Ignores case, and the full-width letters that a Chinese keyboard types. */
function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

function play(move: string | undefined): void {
  if (enabled && move !== undefined) emit('move', move);
}

function playTyped(): void {
  const exact = matches.value.filter((move) => fold(move) === sought.value);
  const candidates = exact.length ? exact : matches.value;
  play(candidates.length === 1 ? candidates[0] : candidates.find((move) => move === typed.value.trim()));
}

function onKey(event: KeyboardEvent, from: number): void {
  const buttons = [...(list.value?.querySelectorAll('button') ?? [])];
  const perRow = buttons.filter(({ offsetTop }) => offsetTop === buttons[0]?.offsetTop).length;
  const direction = ARROW_KEYS[event.key];
  const ends: Partial<Record<string, number>> = { Home: 0, End: buttons.length - 1 };
  const target = direction ? from + { left: -1, right: 1, up: -perRow, down: perRow }[direction] : ends[event.key];
  if (target === undefined || hasModifier(event)) return;
  buttons[target]?.focus();
  event.preventDefault();
}
</script>

<template>
  <div class="move-buttons">
    <form v-if="hasFilter" @submit.prevent="playTyped">
      <input
        v-model="typed"
        class="input"
        autocapitalize="off"
        autocomplete="off"
        spellcheck="false"
        :aria-label="t('board.picture.filter', { count: moves.length })"
        :placeholder="t('board.picture.filter', { count: moves.length })"
      />
    </form>
    <div
      ref="list"
      class="list"
      :class="{ few: moves.length <= FEW }"
      :style="{ '--widest': `${widest}em` }"
      role="toolbar"
      :aria-label="t('board.picture.yourMoves')"
    >
      <!-- Not `disabled`, which would drop the keyboard's focus after every move. -->
      <button
        v-for="(move, index) in shown"
        :key="move"
        class="button"
        :class="{ primary: move === pending || forced }"
        :aria-pressed="move === pending || undefined"
        :aria-disabled="!enabled"
        :tabindex="move === tabStop ? 0 : -1"
        @focus="focused = move"
        @click="play(move)"
        @keydown="onKey($event, index)"
      >
        <bdi>{{ move }}</bdi>
      </button>
      <p v-if="matches.length === 0">{{ t('board.picture.noMatch') }}</p>
      <p v-else-if="matches.length > shown.length">
        {{ t('board.picture.more', { count: matches.length - shown.length }) }}
      </p>
    </div>
  </div>
</template>

<style scoped>
.move-buttons {
  display: flex;
  flex-direction: column;
  min-height: 0;
}

form {
  display: grid;
  padding: 4px;
}

.input {
  color: var(--text);
}

.list {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(max(var(--widest) + 14px, 44px), 100%), 1fr));
  gap: 6px;
  min-height: 0;
  padding: 4px;
  overflow-y: auto;
  scrollbar-width: thin;
}

.few {
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  gap: 8px;
}

.button {
  overflow: hidden;
  padding: 0 4px;
  font-weight: 600;
}

.few .button {
  min-width: var(--button-width, 72px);
  max-width: 100%;
  min-height: var(--button-height, 40px);
  padding-inline: 14px;
}

.button[aria-disabled='true'] {
  pointer-events: none;
}

.button[aria-disabled='true']:not([aria-pressed]) {
  opacity: 0.4;
}

.button[aria-pressed] {
  border-color: #fff;
}

bdi {
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}

p {
  grid-column: 1 / -1;
  text-align: center;
}
</style>
