<script setup lang="ts">
import { computed } from 'vue';
import type { Clock } from '../protocol';
import { clockText } from './clockText';

const TENTHS_BELOW_MS = 10_000;

const props = defineProps<{ ms: number; clock: Clock; active: boolean }>();

const low = computed(() => {
  const full =
    'initial_ms' in props.clock ? props.clock.initial_ms : 'per_move_ms' in props.clock ? props.clock.per_move_ms : 0;
  return props.ms < Math.min(20_000, full / 3) && (props.active || props.ms === 0);
});
</script>

<template>
  <div class="clock numeric" :class="{ active, low }" role="timer">
    {{ clockText(ms) }}<small v-if="ms < TENTHS_BELOW_MS">.{{ Math.floor(ms / 100) % 10 }}</small>
  </div>
</template>

<style scoped>
.clock {
  flex: none;
  padding: 0 10px;
  border-radius: 6px;
  background: var(--surface-2);
  color: var(--muted);
  font-size: 1.7rem;
  font-weight: 500;
  line-height: 44px;
}

.active {
  background: var(--good-fill);
  color: var(--on-fill);
}

.low {
  background: var(--bad-fill);
  color: var(--on-fill);
}

small {
  font-size: 0.65em;
}
</style>
