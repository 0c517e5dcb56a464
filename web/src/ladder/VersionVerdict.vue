<!-- Whether a version is better than an older one, in plain words. -->
<script setup lang="ts">
import { computed } from 'vue';
import { t } from '../i18n';
import type { LadderEntry, VersionComparison } from '../protocol';
import { isRated, numberLabel } from './entries';

const { entry, comparison } = defineProps<{ entry: LadderEntry; comparison: VersionComparison }>();

const signed = (points: number): string => (points > 0 ? `+${points}` : numberLabel(points));

const kind = computed(() => {
  if (comparison.verdict === 'better' || comparison.verdict === 'worse') return comparison.verdict;
  return entry.status === 'settled' && isRated(entry) ? 'unclear' : 'early';
});

const detail = computed(() => {
  const { difference, low, high, chance_better } = comparison;
  if (kind.value === 'better') return t('ladder.stronger', { points: difference, low, high });
  if (kind.value === 'worse') return t('ladder.weaker', { points: -difference, low: -high, high: -low });
  const percent = Math.round(100 * chance_better);
  return t('ladder.overlap', { low: signed(low), high: signed(high), version: entry.version, percent });
});
</script>

<template>
  <div class="callout" :class="kind">
    <strong aria-live="polite">
      {{ t(`ladder.verdict.${kind}`, { newer: entry.version, older: comparison.version }) }}
    </strong>
    <p v-if="isRated(entry)" class="numeric">{{ detail }}</p>
  </div>
</template>

<style scoped>
.callout {
  background: var(--surface-2);
}

.better {
  background: var(--good-soft);

  strong {
    color: var(--good);
  }
}

.worse {
  background: var(--bad-soft);

  strong {
    color: var(--bad);
  }
}

p {
  font-size: 0.9rem;
}
</style>
