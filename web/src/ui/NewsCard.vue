<!-- One piece of news in the tray that floats over every page. -->
<script setup lang="ts">
import { t } from '../i18n';
import AppIcon from './AppIcon.vue';

defineProps<{ label: string; bad?: boolean }>();
defineEmits<{ close: [] }>();
</script>

<template>
  <section class="card" :class="{ 'bad-news': bad }" :aria-label="label">
    <p class="wraps" role="alert"><slot /></p>
    <div v-if="$slots.actions" class="row"><slot name="actions" /></div>
    <button class="close button quiet small" :aria-label="t('common.close')" @click="$emit('close')">
      <AppIcon name="close" />
    </button>
  </section>
</template>

<style scoped>
section {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: center;
  padding: 8px 4px 8px 12px;
  border: 2px solid var(--accent);
}

.bad-news {
  border-color: var(--bad);
}

.close {
  grid-area: 1 / 2;
  align-self: start;
}

.row {
  grid-column: 1 / -1;
  justify-content: space-between;
  margin: 4px 8px 0 0;
}

@media (max-width: 719px), (max-height: 500px) {
  section {
    padding: 3px 0 3px 8px;
  }

  p {
    display: -webkit-box;
    overflow: hidden;
    line-height: 1.25;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
  }

  :slotted(strong) {
    display: inline-block;
    max-width: 30%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
    vertical-align: top;
  }

  .row {
    flex-wrap: nowrap;
    margin: 0 4px 0 0;
    line-height: 1.15;
  }

  :slotted(.button) {
    flex: none;
    padding-inline: 8px;
  }
}
</style>
