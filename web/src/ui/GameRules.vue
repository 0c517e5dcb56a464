<script setup lang="ts">
import { computed } from 'vue';
import { t } from '../i18n';
import { gameRules } from '../labels';

const { game } = defineProps<{ game: string }>();

const rules = computed(() => gameRules(game));
const mayScroll = computed(() => rules.value.length > 200 || rules.value.split('\n').length > 4);
</script>

<template>
  <p
    :key="game"
    class="rules muted wraps"
    dir="auto"
    v-bind="mayScroll ? { class: 'long', tabindex: 0, role: 'region', 'aria-label': t('common.rulesHeading') } : {}"
  >
    {{ rules }}
  </p>
</template>

<style scoped>
.rules {
  overflow: hidden;
  white-space: pre-line;
}

/* Half a line shows that there is more. */
.long {
  max-height: calc(var(--rules-lines, 7.5) * 1.45em);
  overflow-y: auto;
  scrollbar-width: thin;
}
</style>
