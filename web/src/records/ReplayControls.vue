<script setup lang="ts">
import { computed } from 'vue';
import { pressesControl, usePageKeys } from '../board/keys';
import { t } from '../i18n';
import { type Playback, SPEEDS } from './playback';
import StepButtons, { type Command } from './StepButtons.vue';

const KEYS: Partial<Record<string, Command>> = {
  ArrowUp: 'first',
  Home: 'first',
  ArrowLeft: 'previous',
  ArrowRight: 'next',
  ArrowDown: 'last',
  End: 'last',
  ' ': 'play',
};

const { playback } = defineProps<{ playback: Playback }>();

const commands = computed<Command[]>(() => ['first', 'previous', playback.playing ? 'pause' : 'play', 'next', 'last']);

function run(command: Command): void {
  if (command === 'play' || command === 'pause') playback.toggle();
  else playback.seek({ first: 0, previous: playback.turn - 1, next: playback.turn + 1, last: Infinity }[command]);
}

function chosenNumber(event: Event): number {
  return Number((event.target as HTMLInputElement | HTMLSelectElement).value);
}

usePageKeys((event) => {
  const command = KEYS[event.key];
  if (!command || pressesControl(event)) return;
  event.preventDefault();
  run(command);
});
</script>

<template>
  <div class="replay-controls" role="group" :aria-label="t('records.replay')">
    <StepButtons :commands @run="run" />
    <div class="progress">
      <input
        type="range"
        min="0"
        :max="playback.length"
        :value="playback.turn"
        :aria-label="t('records.position')"
        :aria-valuetext="t('records.moveOf', { turn: playback.turn, length: playback.length })"
        @input="playback.seek(chosenNumber($event))"
      />
      <span class="count muted numeric" :style="{ minWidth: `${2 * String(playback.length).length + 2}ch` }">
        {{ playback.turn }} / {{ playback.length }}
      </span>
      <select
        class="input"
        :value="playback.speed"
        :aria-label="t('records.speed')"
        @change="playback.setSpeed(chosenNumber($event))"
      >
        <option v-for="speed in SPEEDS" :key="speed" :value="speed">{{ speed }}×</option>
      </select>
    </div>
  </div>
</template>

<style scoped>
.replay-controls {
  display: grid;
  gap: 10px;
}

.progress {
  display: flex;
  align-items: center;
  gap: 6px;
}

input {
  flex: 1;
  width: 0;
  height: 32px;
  accent-color: var(--accent-fill);
}

.count {
  font-size: 0.85rem;
  text-align: right;
  white-space: nowrap;
}

select.input {
  min-height: 32px;
  padding: 0 4px;
}
</style>
