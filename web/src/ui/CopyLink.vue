<!-- A link to pass on. The slot is a hint, for when others can reach the address. -->
<script setup lang="ts">
import { ref, useTemplateRef, watch } from 'vue';
import { t } from '../i18n';

const { link } = defineProps<{ link: string; label: string }>();

const isLocalOnly = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
const field = useTemplateRef('field');
const copied = ref(false);
watch(
  () => link,
  () => (copied.value = false),
);

async function copy(): Promise<void> {
  field.value?.select();
  try {
    await navigator.clipboard.writeText(link);
    copied.value = true;
  } catch {
    // A server on a classroom's network has no TLS, and there the clipboard is open only to the old call.
    copied.value = document.execCommand('copy');
  }
}
</script>

<template>
  <div class="link">
    <input ref="field" class="input" :value="link" :aria-label="label" readonly @focus="field?.select()" />
    <button class="button primary" @click="copy">{{ t(copied ? 'room.copied' : 'room.copy') }}</button>
  </div>
  <p class="fine">
    <template v-if="isLocalOnly">{{ t('room.localOnly') }}</template>
    <slot v-else />
  </p>
</template>

<style scoped>
.link {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: 8px;
}
</style>
