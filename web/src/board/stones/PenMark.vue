<script setup lang="ts">
import type { Seat } from '../../protocol';

defineProps<{ seat: Seat }>();
</script>

<template>
  <svg viewBox="0 0 20 20" fill="none" stroke-width="3.2" stroke-linecap="round" aria-hidden="true">
    <path v-if="seat === 0" d="M3 3 17 17M17 3 3 17" stroke="#3b82e6" />
    <circle v-else cx="10" cy="10" r="7.7" stroke="#ec5f45" />
  </svg>
</template>
