<!-- Stands for "Player 1" or "Player 2", which is what a game file's sides are called. -->
<script setup lang="ts">
import type { Seat } from '../../protocol';
import GameDisc from './GameDisc.vue';

defineProps<{ seat: Seat }>();
</script>

<template>
  <GameDisc :seat class="seat-disc" :data-number="seat + 1" />
</template>

<style scoped>
.seat-disc {
  container-type: size;
}

@container (min-width: 14px) {
  .seat-disc::before {
    font-size: 0.64em;
    font-weight: 700;
    line-height: 1;
    content: attr(data-number);
  }
}
</style>
