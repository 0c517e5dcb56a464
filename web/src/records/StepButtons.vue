<script setup lang="ts">
import { t } from '../i18n';

const ICONS = {
  first: 'M5 5h3v14H5zM19 5v14l-10-7z',
  previous: 'M15 4l2 2-6 6 6 6-2 2-8-8z',
  play: 'M7 4l13 8-13 8z',
  pause: 'M6 5h4v14H6zM14 5h4v14h-4z',
  next: 'M9 4L7 6l6 6-6 6 2 2 8-8z',
  last: 'M16 5h3v14h-3zM5 5v14l10-7z',
};
export type Command = 'first' | 'previous' | 'play' | 'pause' | 'next' | 'last';

defineProps<{ commands: Command[] }>();
defineEmits<{ run: [command: Command] }>();
</script>

<template>
  <div class="buttons">
    <!-- Keyed by place, so that Play keeps the focus when it turns into Pause. -->
    <button
      v-for="(command, place) in commands"
      :key="place"
      class="button"
      :class="{ primary: command === 'play' || command === 'pause' }"
      :aria-label="t(`records.${command}`)"
      :title="t(`records.${command}`)"
      @click="$emit('run', command)"
    >
      <svg viewBox="0 0 24 24" aria-hidden="true"><path :d="ICONS[command]" /></svg>
    </button>
  </div>
</template>

<style scoped>
.buttons {
  display: flex;
  gap: 6px;
}

.button {
  flex: 1;
  padding: 0;
}

svg {
  width: 20px;
  fill: currentcolor;
}
</style>
