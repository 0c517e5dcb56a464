<script setup lang="ts">
import { t } from '../i18n';
import AppIcon from '../ui/AppIcon.vue';
import { ACCEPTED } from './upload';

const emit = defineEmits<{ choose: [file: File] }>();

function onChoice(event: Event): void {
  const input = event.target as HTMLInputElement;
  const file = input.files?.[0];
  // Otherwise the same file, once mended, could not be chosen again.
  input.value = '';
  if (file) emit('choose', file);
}
</script>

<template>
  <label class="button">
    <input class="cover" type="file" :accept="ACCEPTED.join()" @change="onChoice" />
    <AppIcon name="file" />{{ t('bots.upload') }}
  </label>
</template>

<style scoped>
label {
  position: relative;
}
</style>
