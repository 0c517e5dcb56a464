<script setup lang="ts">
import PenMark from '../stones/PenMark.vue';
import { stonesIn } from './pattern';

const marks = stonesIn(['x.o', 'ox.', '..x']);
</script>

<template>
  <rect width="120" height="120" fill="#f3eee3" />
  <path d="M43 12v96M77 12v96M12 43h96M12 77h96" stroke="#c4bcab" stroke-width="3" stroke-linecap="round" />
  <PenMark
    v-for="({ seat, row, col }, index) in marks"
    :key="index"
    :seat
    :x="15 + 34 * col"
    :y="15 + 34 * row"
    width="22"
    height="22"
  />
</template>
