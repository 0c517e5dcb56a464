<script setup lang="ts">
import { computed } from 'vue';
import { pressesControl, usePageKeys } from '../board/keys';
import { t } from '../i18n';
import { type Playback, SPEEDS } from './playback';

const ICONS = {
  first: 'M5 5h3v14H5zM19 5v14l-10-7z',
  previous: 'M15 4l2 2-6 6 6 6-2 2-8-8z',
  play: 'M7 4l13 8-13 8z',
  pause: 'M6 5h4v14H6zM14 5h4v14h-4z',
  next: 'M9 4L7 6l6 6-6 6 2 2 8-8z',
  last: 'M16 5h3v14h-3zM5 5v14l10-7z',
};
type Command = keyof typeof ICONS;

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
    <div class="buttons">
      <!-- Keyed by place, so that Play keeps the focus when it turns into Pause. -->
      <button
        v-for="(command, place) in commands"
        :key="place"
        class="button"
        :class="{ primary: command === 'play' || command === 'pause' }"
        :aria-label="t(`records.${command}`)"
        :title="t(`records.${command}`)"
        @click="run(command)"
      >
        <svg viewBox="0 0 24 24" aria-hidden="true"><path :d="ICONS[command]" /></svg>
      </button>
    </div>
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

.buttons,
.progress {
  display: flex;
  align-items: center;
  gap: 6px;
}

.buttons .button {
  flex: 1;
  padding: 0;
}

svg {
  width: 20px;
  fill: currentcolor;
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
