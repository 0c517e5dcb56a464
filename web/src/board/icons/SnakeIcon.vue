<script setup lang="ts">
import { computed } from 'vue';
import { SEATS } from '../position';
import { GRASS, SKINS, WALL } from '../snake/colours';
import SnakeHead from '../snake/SnakeHead.vue';

const SQUARE = { body: 'M10 110H50V70H30V30', head: { x: 20, y: 20 }, walls: 'M0 0h20v20H0zM0 60h20v20H0z' };
const WIDE = { body: 'M90 110H10V90H30V50', head: { x: 20, y: 40 }, walls: 'M0 20h20v20H0zM40 60h20v20H40z' };

const { wide } = defineProps<{ wide: boolean }>();

const half = computed(() => (wide ? WIDE : SQUARE));
</script>

<template>
  <rect width="120" height="120" :fill="GRASS[0]" />
  <path
    v-for="row in 6"
    :key="row"
    :d="`M${(row % 2) * 20} ${row * 20 - 10}H120`"
    :stroke="GRASS[1]"
    stroke-width="20"
    stroke-dasharray="20"
  />
  <g v-for="seat in SEATS" :key="seat" :transform="`rotate(${180 * seat} 60 60)`">
    <path :d="half.walls" :fill="WALL.face" />
    <path
      :d="half.body"
      fill="none"
      :stroke="SKINS[seat].body"
      stroke-width="15"
      stroke-linecap="round"
      stroke-linejoin="round"
    />
    <SnakeHead :seat v-bind="half.head" width="20" height="20" />
  </g>
</template>
