<script setup lang="ts">
import { errorText } from '../words';

/** An error, or the words for one. */
defineProps<{ error: unknown }>();
</script>

<template>
  <p v-if="error" class="error" role="alert">{{ typeof error === 'string' ? error : errorText(error) }}</p>
</template>

<style scoped>
.error {
  padding: 10px 12px;
  border-radius: 6px;
  background: var(--bad-soft);
  color: var(--bad);
  overflow-wrap: anywhere;
}
</style>
