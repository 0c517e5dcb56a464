<script setup lang="ts">
import type { RecordSummary } from '../protocol';
import RecordRow from './RecordRow.vue';

/** `perspective` is the id of the player whose wins and losses are coloured. */
defineProps<{ records: RecordSummary[]; perspective?: string }>();
</script>

<template>
  <ul class="records card">
    <li v-for="record in records" :key="record.room"><RecordRow :record :perspective /></li>
  </ul>
</template>

<style scoped>
.records {
  overflow: hidden;
}

li + li {
  border-top: 1px solid var(--border);
}
</style>
