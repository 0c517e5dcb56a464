<script setup lang="ts">
import { computed, useId } from 'vue';
import { stonesIn } from './pattern';

const FREESTYLE = ['....x', '.o.x.', '.oxo.', '.xo..', 'x....'];
const STANDARD = ['..x..', '.x.x.', 'ooooo', '..xx.', '.....'];
const RENJU = ['o...o', '..x..', '.x.x.', '..x..', 'o...o'];
const SHADES = [
  ['#6d7076', '#0b0b0d'],
  ['#fff', '#d2cfc7'],
];

const { game } = defineProps<{ game: string }>();

const id = useId();
const stones = computed(() => stonesIn({ 'gomoku-standard': STANDARD, renju: RENJU }[game] ?? FREESTYLE));
</script>

<template>
  <radialGradient v-for="([lit, shaded], seat) in SHADES" :id="`${id}-${seat}`" :key="seat" cx="0.35" cy="0.3" r="0.6">
    <stop :stop-color="lit" />
    <stop offset="1" :stop-color="shaded" />
  </radialGradient>
  <rect width="120" height="120" fill="#e4b873" />
  <path v-for="line in 5" :key="line" :d="`M0 ${line * 22 - 6}h120M${line * 22 - 6} 0v120`" stroke="#8a6429" />
  <g
    v-for="({ seat, row, col }, index) in stones"
    :key="index"
    :transform="`translate(${16 + 22 * col} ${16 + 22 * row})`"
  >
    <circle cx="0.7" cy="1.4" r="10.2" fill="#3c2200" opacity="0.3" />
    <circle r="10" :fill="`url(#${id}-${seat})`" />
  </g>
  <path v-if="game === 'renju'" d="M53 53l14 14m0-14L53 67" stroke="#c4170c" stroke-width="4" stroke-linecap="round" />
</template>
