<script setup lang="ts">
import type { Mark } from '../view';
import GoStone from './GoStone.vue';

defineProps<{ mark: Mark }>();
</script>

<template>
  <span class="mark" :class="[mark.kind, { white: mark.stone === 1 }]" aria-hidden="true">
    <GoStone v-if="mark.stone !== undefined" class="stone" :seat="mark.stone" />
    <span class="label">{{ mark.label }}</span>
  </span>
</template>

<style scoped>
.mark {
  position: absolute;
  inset: 3%;
  display: grid;
  place-content: center;
  border-radius: 50%;
  color: #fff;
  font-size: calc(var(--cell) * 0.46);
  font-weight: 600;
  line-height: 1;
  pointer-events: none;
  forced-color-adjust: none;
}

.white {
  color: #111;
}

.stone {
  position: absolute;
  inset: 0;
}

.label {
  position: relative;
}

.draft {
  box-shadow: 0 0 0 max(2px, var(--cell) * 0.07) #1c68b8;
}

.offer {
  inset: 8%;
  background: #1c68b8;
  box-shadow: 0 0 0 1.5px #fff;
}

.alike {
  inset: 18%;
  background: #e9c383;
  box-shadow: 0 0 0 1px #4a3112;
  color: #4a3112;
  font-size: calc(var(--cell) * 0.36);
}

.best,
.good {
  inset: 6%;
  background: #17692a;
  box-shadow: 0 0 0 1.5px #fff;
  color: #fff;
  font-size: calc(var(--cell) * 0.42);
}

.good {
  background: #dcefd0;
  box-shadow: 0 0 0 1.5px #17692a;
  color: #124f20;
}
</style>
