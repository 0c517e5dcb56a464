<!-- Stands in for the characters ⚀ to ⚅, which fonts draw faintly. -->
<script setup lang="ts">
import { computed } from 'vue';

/** For each number, its places on a grid of three by three. */
const PIPS = ['4', '26', '246', '0268', '02468', '023568'];

const { number } = defineProps<{ number: number }>();
const pips = computed(() => [...(PIPS[number - 1] ?? '')].map(Number));
</script>

<template>
  <svg viewBox="0 0 100 100" aria-hidden="true">
    <circle v-for="pip in pips" :key="pip" :cx="25 + 25 * (pip % 3)" :cy="25 + 25 * Math.floor(pip / 3)" r="9.5" />
  </svg>
</template>

<style scoped>
svg {
  width: 0.82em;
  border-radius: 0.14em;
  background: var(--card-face, #fdfcf8);
  fill: #23211e;
}
</style>
