<script setup lang="ts">
import { computed } from 'vue';
import type { RatingChange } from '../protocol';

const props = defineProps<{ change: RatingChange }>();
const delta = computed(() => props.change.after - props.change.before);
</script>

<template>
  <span class="numeric" :class="delta > 0 ? 'good' : delta < 0 ? 'bad' : 'muted'">
    {{ delta > 0 ? '+' : delta < 0 ? '−' : '±' }}{{ Math.abs(delta) }}
  </span>
</template>
