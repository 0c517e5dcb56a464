<script setup lang="ts">
import FaultBadge from '../FaultBadge.vue';
import type { Square } from './squares';

/** The slot is the piece that should have been played here. */
defineProps<{ square: Square }>();
</script>

<template>
  <span class="marks" aria-hidden="true">
    <svg v-if="square.forbidden" class="cross" viewBox="0 0 20 20"><path d="M6 6l8 8m0-8-8 8" /></svg>
    <template v-if="square.betterFor !== undefined">
      <span class="faint"><slot /></span>
      <span class="ring" />
    </template>
    <FaultBadge v-if="square.fault" :severity="square.fault.severity" corner />
  </span>
</template>

<style scoped>
.marks,
.cross,
.faint,
.ring {
  position: absolute;
  inset: 0;
  pointer-events: none;
}

.cross {
  stroke: #c4170c;
  stroke-width: 2.6;
  stroke-linecap: round;
}

.faint {
  opacity: 0.45;
}

.ring {
  z-index: 1;
  inset: var(--ring-inset, -3%);
  border: clamp(3px, var(--cell) * 0.11, 7px) solid #1a8f2e;
  border-radius: 50%;
  box-shadow: 0 0 0 1.5px rgb(255 255 255 / 85%);
}
</style>
