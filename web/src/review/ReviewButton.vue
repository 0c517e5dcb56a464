<script setup lang="ts">
import { t } from '../i18n';
import AppIcon from '../ui/AppIcon.vue';
import ErrorNote from '../ui/ErrorNote.vue';
import type { Reviewing } from './useReview';

defineProps<{ reviewing: Reviewing }>();
</script>

<template>
  <div class="stack">
    <button class="button" :aria-busy="reviewing.busy" @click="reviewing.start()">
      <span v-if="reviewing.busy" class="spinner" />
      <AppIcon v-else name="chart" />
      {{ t(reviewing.busy ? 'review.working' : 'review.start') }}
    </button>
    <ErrorNote :error="reviewing.error" />
  </div>
</template>

<style scoped>
.spinner {
  width: 1.1em;
  height: 1.1em;
  border: 2px solid var(--border);
  border-top-color: var(--accent);
  border-radius: 50%;
  animation: spin 900ms linear infinite;
}

@keyframes spin {
  to {
    rotate: 1turn;
  }
}
</style>
