<script setup lang="ts">
import type { Seat } from '../../protocol';

defineProps<{ seat: Seat }>();
</script>

<template>
  <span class="stone" :class="seat === 0 ? 'black' : 'white'"><slot /></span>
</template>

<style scoped>
.stone {
  display: block;
  border-radius: 50%;
  box-shadow: 0.03em 0.06em 0.09em rgb(30 15 0 / 50%);
  forced-color-adjust: none;
}

.black {
  background: radial-gradient(circle at 34% 28%, #73767c, #2b2c30 36%, #08080a 80%);
}

.white {
  background: radial-gradient(circle at 34% 28%, #fff 15%, #efede8 50%, #bdbab2);
}
</style>
