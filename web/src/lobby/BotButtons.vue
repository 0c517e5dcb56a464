<script setup lang="ts">
import { levelsOf } from '../catalogue';
import { t } from '../i18n';
import AppIcon from '../ui/AppIcon.vue';
import type { Level } from '../protocol';

defineProps<{ game: string; legend: string }>();
defineEmits<{ choose: [level: Level] }>();
</script>

<template>
  <fieldset>
    <legend class="caption">{{ legend }}</legend>
    <div class="levels">
      <button v-for="level in levelsOf(game)" :key="level" class="button" type="button" @click="$emit('choose', level)">
        <AppIcon name="bot" />{{ t(`lobby.levels.${level}`) }}
      </button>
    </div>
  </fieldset>
</template>

<style scoped>
.levels {
  display: grid;
  grid-auto-columns: 1fr;
  grid-auto-flow: column;
  gap: 8px;
}

.button {
  gap: 6px;
  min-height: 46px;
  padding-inline: 4px;
}
</style>
