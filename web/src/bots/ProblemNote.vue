<script setup lang="ts">
import { t } from '../i18n';
import ErrorNote from '../ui/ErrorNote.vue';
import { type Problem, problemText } from './hosting';

defineProps<{ problem: Problem }>();
</script>

<template>
  <ErrorNote :error="problemText(problem)" />
  <figure v-if="problem.output">
    <figcaption class="fine">{{ t('bots.printed') }}</figcaption>
    <pre tabindex="0">{{ problem.output }}</pre>
  </figure>
</template>

<style scoped>
figure,
pre {
  margin: 0;
}

pre {
  max-height: 7.5rem;
  overflow-y: auto;
  font: 0.8rem/1.35 var(--mono);
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>
