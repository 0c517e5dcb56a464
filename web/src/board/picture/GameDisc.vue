<!-- A seat's piece. It fills the box that it is given, and its shading follows the font size. -->
<script setup lang="ts">
import type { Seat } from '../../protocol';
import { usePalette } from './palette';

defineProps<{ seat: Seat }>();
const palette = usePalette();
</script>

<template>
  <span class="disc" :class="palette[seat]"><slot /></span>
</template>

<style scoped>
.disc {
  display: grid;
  place-items: center;
  border-radius: 50%;
  background: radial-gradient(circle at 36% 28%, var(--lit), transparent 62%) var(--face);
  box-shadow:
    inset 0 -0.035em 0.05em rgb(0 0 0 / 28%),
    inset 0 0.02em 0.03em rgb(255 255 255 / 30%),
    0 0.03em 0.06em rgb(0 0 0 / 45%);
  color: #1d1b18;
  forced-color-adjust: none;
}

.black {
  --face: #17181b;
  --lit: #4d5057;

  color: #fff;
}

.white {
  --face: #e6e3db;
  --lit: #fff;
}

.red {
  --face: #cf2620;
  --lit: #ea4a3c;

  color: #fff;
}

.yellow {
  --face: #f5c211;
  --lit: #ffe066;
}
</style>
