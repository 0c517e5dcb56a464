<script setup lang="ts">
import { errorText } from '../words';

defineProps<{ error: unknown }>();
</script>

<template>
  <p v-if="error" class="error" role="alert">{{ errorText(error) }}</p>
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
