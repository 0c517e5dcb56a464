<!-- Whether a ladder is playing, or that what the page shows of it may be out of date. -->
<script setup lang="ts">
import { computed } from 'vue';
import { t } from '../i18n';
import type { Ladder } from '../protocol';

const { ladder, stale } = defineProps<{ ladder: Ladder; stale: boolean }>();
const state = computed(() => {
  if (stale) return 'stale';
  if (ladder.status === 'playing' || ladder.status === 'off') return ladder.status;
  if (ladder.entries.some(({ status }) => status === 'blocked')) return 'blocked';
  return ladder.entries.some(({ level }) => !level) ? 'settled' : 'waiting';
});
</script>

<template>
  <p class="status" :class="state" role="status">{{ t(`ladder.status.${state}`) }}</p>
</template>

<style scoped>
.status {
  color: var(--muted);
  font-size: 0.9rem;
}

.status::before {
  display: inline-block;
  width: 8px;
  height: 8px;
  margin-right: 8px;
  border-radius: 50%;
  background: currentColor;
  content: '';
}

.playing {
  color: var(--good);
}

.blocked,
.stale {
  color: var(--warn);
}
</style>
