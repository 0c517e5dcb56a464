<script setup lang="ts">
import { t } from '../i18n';
import type { Severity } from '../protocol';

/** `corner` pins it to a cell of a board. */
defineProps<{ severity: Severity; corner?: boolean }>();
</script>

<template>
  <span class="badge" :class="[severity, { corner }]" role="img" :aria-label="t(`review.severity.${severity}`)">
    {{ severity === 'blunder' ? '??' : '?' }}
  </span>
</template>

<style scoped>
.badge {
  display: inline-grid;
  flex: none;
  place-content: center;
  width: 1.6em;
  height: 1.6em;
  border-radius: 50%;
  background: var(--warn-fill);
  color: var(--on-fill);
  font-size: 0.75em;
  font-weight: 700;
  line-height: 1;
}

.blunder {
  background: var(--bad-fill);
}

.corner {
  position: absolute;
  top: var(--badge-inset, -22%);
  right: var(--badge-inset, -22%);
  z-index: 2;
  box-shadow: 0 0 0 1px #fff;
  font-size: clamp(9px, var(--cell) * 0.32, 22px);
}
</style>
