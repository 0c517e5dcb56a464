<script setup lang="ts">
import { onScopeDispose, shallowRef, useTemplateRef, watch, watchEffect } from 'vue';
import { useLoading } from '../net/loading';
import LoadState from '../ui/LoadState.vue';
import type { BotFailure, Language } from '../protocol';
import type { Editor } from './editor';

const { language, label, readOnly, problem } = defineProps<{
  language: Language;
  label: string;
  readOnly?: boolean;
  problem?: Pick<BotFailure, 'line' | 'message'> | null;
}>();
const text = defineModel<string>({ required: true });

const host = useTemplateRef('host');
const library = useLoading(() => import('./editor'));
const editor = shallowRef<Editor>();

watch([host, () => library.data], ([element, loaded]) => {
  if (element && loaded) editor.value ??= new loaded.Editor(element, text.value, (edited) => (text.value = edited));
});
watchEffect(() => editor.value?.configure({ language, label, readOnly }));
watch(text, (now) => editor.value?.setText(now));
watch([editor, () => problem], () => editor.value?.mark(problem?.line ?? null, problem?.message ?? ''), {
  flush: 'post',
});
onScopeDispose(() => editor.value?.destroy());

/** The editor may still be loading. */
function goTo(line: number): void {
  if (editor.value) editor.value.goTo(line);
  else watch(editor, (loaded) => loaded?.goTo(line), { once: true, flush: 'post' });
}

defineExpose({ goTo });
</script>

<template>
  <div class="code-editor">
    <LoadState :loading="library" />
    <div ref="host" class="host" />
  </div>
</template>

<style scoped>
.code-editor {
  position: relative;
  height: max(100svh - 290px, 320px);
  isolation: isolate;
}

.host {
  height: 100%;
  font-size: 13.5px;
}

.host:not(:only-child) {
  display: none;
}

/* Any smaller, and phones zoom in on focus. */
@media (hover: none) {
  .host {
    font-size: 16px;
  }
}
</style>
