<script setup lang="ts">
import type { Seat } from '../../protocol';
import { PUPIL, SKINS } from './colours';

defineProps<{ seat: Seat }>();
</script>

<template>
  <svg viewBox="-10 -10 20 20" aria-hidden="true">
    <circle r="10" :fill="SKINS[seat].body" />
    <g v-for="x in [-4.2, 4.2]" :key="x">
      <circle :cx="x" cy="-2" r="3.6" fill="#fff" />
      <circle :cx="x" cy="-3.2" r="1.9" :fill="PUPIL" />
    </g>
  </svg>
</template>
