<script setup lang="ts">
import { computed } from 'vue';
import { t } from '../i18n';
import type { Hosting } from '../wire';
import { infoOf, sizeLabel } from './hosting';

const { hosting } = defineProps<{ hosting: Hosting }>();
const info = computed(() => infoOf(hosting, 'wasm'));
</script>

<template>
  <p v-if="info" class="muted">{{ t('bots.moduleHelp', { limit: sizeLabel(info.max_bytes) }) }}</p>
</template>
