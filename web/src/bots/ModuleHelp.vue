<script setup lang="ts">
import { computed } from 'vue';
import { download } from '../editor/download';
import { t } from '../i18n';
import type { Hosting } from '../protocol';
import { infoOf, sizeLabel } from './hosting';

const { hosting } = defineProps<{ hosting: Hosting }>();
const info = computed(() => infoOf(hosting, 'wasm'));
</script>

<template>
  <p v-if="info" class="muted">{{ t('bots.moduleHelp', { limit: sizeLabel(info.max_bytes) }) }}</p>
  <p v-if="info?.starter">
    <button type="button" class="button" @click="download('bot.c', info.starter)">{{ t('bots.cStarter') }}</button>
  </p>
</template>
