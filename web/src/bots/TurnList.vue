<!-- The bot's turns, each with its move, time and output. The one on the board is kept in view. -->
<script setup lang="ts">
import { computed, onMounted, useTemplateRef, watch } from 'vue';
import { rowsOf } from '../board/notation';
import { isCell } from '../board/position';
import { t } from '../i18n';
import type { Playback } from '../records/playback';
import type { Replay } from '../records/replay';
import type { BotFailure, BotLog } from '../protocol';
import { failureText, moveName } from '../labels';

const { log, replay, playback } = defineProps<{ log: BotLog; replay: Replay; playback: Playback }>();
defineEmits<{ locate: [failure: BotFailure] }>();

const list = useTemplateRef('list');
const current = computed(() => {
  const atEnd = playback.turn === playback.length;
  return log.turns.findLast(({ turn }) => atEnd || turn < playback.turn)?.turn;
});

/** Whether the board's row numbers run against those in the bot's code and output. */
const countsDiffer = computed(() => rowsOf(replay.game) === 'bottom');

function moveAt(turn: number): string {
  const move = replay.history[turn]?.[log.seat];
  return move ? moveName(move, replay) : '';
}

function rawMoveAt(turn: number): string {
  const move = replay.history[turn]?.[log.seat];
  return isCell(move) ? `row ${move.row}, col ${move.col}` : '';
}

/** Scrolls the list alone, and leaves the page where it is. */
function follow(): void {
  const row = list.value?.querySelector<HTMLElement>('.current');
  list.value?.scrollTo({ top: row ? row.offsetTop - list.value.clientHeight / 3 : 0 });
}
onMounted(follow);
watch(current, follow, { flush: 'post' });
</script>

<template>
  <div class="turns">
    <p v-if="countsDiffer" class="rows fine">{{ t('bots.rows') }}</p>
    <ol ref="list" class="ruled" tabindex="0" :aria-label="t('bots.log')">
      <li v-for="{ turn, cpu_ms, output } in log.turns" :key="turn" :class="{ current: turn === current }">
        <button tabindex="-1" @click="playback.seek(turn + 1)">
          <span class="muted numeric">{{ t('bots.turn', { turn: turn + 1 }) }}</span>
          <span class="move wraps">
            <strong>{{ moveAt(turn) }}</strong>
            <code v-if="countsDiffer" class="muted">{{ rawMoveAt(turn) }}</code>
          </span>
          <span class="muted numeric">{{ t('bots.ms', { ms: Math.round(cpu_ms * 10) / 10 }) }}</span>
        </button>
        <pre v-if="output">{{ output }}</pre>
      </li>
    </ol>
    <div v-if="log.failure" class="failure wraps">
      <strong>{{ t('bots.failedOn', { turn: log.failure.turn + 1 }) }}</strong>
      <p>{{ failureText(log.failure) }}</p>
      <button v-if="log.failure.line" class="button small" @click="$emit('locate', log.failure)">
        {{ t('bots.showLine', { line: log.failure.line }) }}
      </button>
    </div>
  </div>
</template>

<style scoped>
.turns {
  display: flex;
  flex-direction: column;
  border: 1px solid var(--border);
  border-radius: 6px;
  font-size: 0.85rem;
}

.rows {
  padding: 5px 8px;
  border-bottom: 1px solid var(--border);
  font-size: 0.75rem;
}

.move {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 0 8px;
}

code {
  font: 0.75rem var(--mono);
}

ol {
  position: relative;
  flex: 1 1 auto;
  min-height: 0;
  overflow-y: auto;
}

.current {
  background: var(--accent-soft);
}

li button {
  display: grid;
  grid-template-columns: auto 1fr auto;
  gap: 8px;
  width: 100%;
  padding: 5px 8px;
  border: 0;
  background: none;
  text-align: left;
  cursor: pointer;
}

pre {
  margin: 0;
  padding: 0 8px 6px;
  font: 0.8rem/1.35 var(--mono);
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}

.failure {
  display: grid;
  justify-items: start;
  gap: 4px;
  padding: 8px;
  background: var(--bad-soft);
  color: var(--bad);
}

.failure .button {
  background: var(--surface);
}
</style>
