<!-- What this server cannot run, and why. -->
<script setup lang="ts">
import { computed } from 'vue';
import { t } from '../i18n';
import type { Hosting, Language } from '../protocol';

const { hosting, only } = defineProps<{ hosting: Hosting; only?: Language }>();

const notes = computed(() => {
  if (!hosting.enabled) return [t('bots.hostingOff')];
  return hosting.languages
    .filter(({ language, unavailable }) => unavailable && (!only || language === only))
    .map(({ name, unavailable }) => t('bots.unavailable', { language: name, why: unavailable }));
});
</script>

<template>
  <p v-for="note in notes" :key="note" class="callout">{{ note }}</p>
</template>
