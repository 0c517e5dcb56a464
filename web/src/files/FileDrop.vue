<script setup lang="ts">
import { onBeforeUnmount, ref } from 'vue';
import { useRouter } from 'vue-router';
import { t } from '../i18n';
import { offered, pastedFile } from './offered';

const router = useRouter();
const dragging = ref(false);

function offer(event: Event, file: File | undefined): void {
  if (!file) return;
  event.preventDefault();
  offered.value = file;
  void router.push('/record/open');
}

function onDragOver(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  dragging.value = true;
}

function onDrop(event: DragEvent): void {
  dragging.value = false;
  offer(event, event.dataTransfer?.files[0]);
}

function onPaste(event: ClipboardEvent): void {
  if (event.target instanceof Element && event.target.closest('input:not([type=range], [type=file]), textarea')) return;
  const text = event.clipboardData?.getData('text');
  offer(event, event.clipboardData?.files[0] ?? (text?.trim() ? pastedFile(text) : undefined));
}

const listening = new AbortController();
addEventListener('dragover', onDragOver, { signal: listening.signal });
addEventListener('drop', onDrop, { signal: listening.signal });
addEventListener('paste', onPaste, { signal: listening.signal });
onBeforeUnmount(() => listening.abort());
</script>

<!-- Opens a file that is dropped, or text that is pasted, anywhere on the page. -->
<template>
  <div v-if="dragging" class="veil" @dragleave="dragging = false" @click="dragging = false">{{ t('files.drop') }}</div>
</template>

<style scoped>
.veil {
  position: fixed;
  inset: 0;
  z-index: 20;
  display: grid;
  place-content: center;
  background: color-mix(in srgb, var(--accent-soft) 92%, transparent);
  color: var(--accent);
  font-size: 1.4rem;
  font-weight: 600;
  outline: 3px dashed;
  outline-offset: -16px;
}
</style>
