<script setup lang="ts">
import { onBeforeUnmount, ref } from 'vue';
import { useRouter } from 'vue-router';
import { t } from '../i18n';
import { notifyOf } from '../notices';
import { closeFile, openFile, opening, pastedFile } from './openFile';
import { failureText } from './problems';

const OPEN_PAGE = '/record/open';

const router = useRouter();
const dragging = ref(false);

function offer(event: Event, file: File | undefined): void {
  if (!file) return;
  event.preventDefault();
  void (router.currentRoute.value.path === OPEN_PAGE ? openFile(file) : openFromElsewhere(file));
}

/** The page is left only for a file that has something to show. */
async function openFromElsewhere(file: File): Promise<void> {
  await openFile(file);
  const { opened, failure } = opening;
  if (listening.signal.aborted) return;
  if (opened || (failure && failure.games > 1)) {
    await router.push(OPEN_PAGE);
  } else if (failure) {
    notifyOf(failureText(file.name, failure.error));
    closeFile();
  }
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
