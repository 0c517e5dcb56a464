<!-- An entry's rating as a dot on its interval. Without an entry, the labels of the axis. -->
<script setup lang="ts">
import type { LadderEntry } from '../protocol';
import { isRated, numberLabel } from './entries';
import type { Scale } from './scale';

defineProps<{ scale: Scale; entry?: LadderEntry }>();
</script>

<template>
  <div class="axis" aria-hidden="true">
    <span v-for="tick in scale.ticks" :key="tick" :class="entry ? 'line' : 'label'" :style="{ left: scale.at(tick) }">
      {{ entry ? '' : numberLabel(tick) }}
    </span>
    <template v-if="entry && isRated(entry)">
      <span class="interval" :style="{ left: scale.at(entry.low), right: `calc(100% - ${scale.at(entry.high)})` }" />
      <span class="dot" :style="{ left: scale.at(entry.rating) }" />
    </template>
  </div>
</template>

<style scoped>
.axis {
  position: relative;
  height: 18px;
  margin-inline: 14px;
}

span {
  position: absolute;
  transition:
    left 0.45s,
    right 0.45s;
}

.label {
  font-size: 0.7rem;
  font-weight: 400;
  letter-spacing: 0;
  translate: -50%;
}

.line {
  inset-block: 0;
  border-left: 1px solid var(--border);
}

.interval {
  inset-block: 5px;
  border-radius: 4px;
  background: color-mix(in srgb, var(--mark) 38%, transparent);
}

.dot {
  inset-block: 4px;
  width: 10px;
  border-radius: 50%;
  background: var(--mark);
  translate: -50%;
}

@media (forced-colors: active) {
  .interval,
  .dot {
    border: 1px solid;
  }
}
</style>
