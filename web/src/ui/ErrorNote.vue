<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue';
import { errorText } from '../labels';
import { latestFailure } from './action';

/** An error, or the words for one. */
const { error } = defineProps<{ error: unknown }>();
const note = useTemplateRef('note');

// On a phone this may be far from the button that was pressed. An error that no one asked for must not move the page.
watchPostEffect(() => {
  if (error === latestFailure.value) note.value?.scrollIntoView({ block: 'nearest' });
});
</script>

<template>
  <p v-if="error" ref="note" class="error" role="alert">{{ errorText(error) }}</p>
</template>

<style scoped>
.error {
  padding: 10px 12px;
  border-radius: 6px;
  background: var(--bad-soft);
  color: var(--bad);
  overflow-wrap: anywhere;
  /* Clear of a banner above and of a notice below. */
  scroll-margin-block: 96px 72px;
}
</style>
