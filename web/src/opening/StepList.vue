<!-- Who did what in the opening. It stands above the moves, which have only the stones. -->
<script setup lang="ts">
import { t } from '../i18n';
import { type OpenedGame, tellSteps } from './steps';

defineProps<{ game: OpenedGame; names: string[]; selectable?: boolean }>();
defineEmits<{ select: [turn: number] }>();
</script>

<template>
  <ol v-if="game.opening_steps?.length" class="steps" :aria-label="t('opening.steps')">
    <li v-for="({ text, turn }, index) in tellSteps(game, names)" :key="index" class="wraps">
      <button v-if="selectable" tabindex="-1" @click="$emit('select', turn)">{{ text }}</button>
      <div v-else>{{ text }}</div>
    </li>
  </ol>
</template>

<style scoped>
.steps {
  padding-block: 4px;
  border-bottom: 1px solid var(--border);
  background: var(--surface-2);
  font-size: 0.85rem;
}

li > * {
  width: 100%;
  padding: 3px 10px;
  border: 0;
  background: none;
  text-align: start;
}

button {
  cursor: pointer;
}

button:hover {
  background: var(--accent-soft);
}
</style>
