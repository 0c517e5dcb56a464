<!-- Code that failed and is no longer in the editor, to be read but not changed. -->
<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue';
import CodeEditor from '../editor/CodeEditor.vue';
import { t } from '../i18n';
import ProblemNote from './ProblemNote.vue';
import type { FailedCode } from './workbench';

const { failed } = defineProps<{ failed: FailedCode }>();
defineEmits<{ close: []; restore: [] }>();
const editor = useTemplateRef('editor');

watchPostEffect(() => failed.problem.line && editor.value?.goTo(failed.problem.line));
</script>

<template>
  <div class="bar stack">
    <p class="callout" role="status">
      {{ failed.version ? t('bots.oldVersion', { version: failed.version }) : t('bots.oldTrial') }}
    </p>
    <div class="row">
      <button class="button primary" @click="$emit('close')">{{ t('bots.backToCode') }}</button>
      <button class="button" @click="$emit('restore')">{{ t('bots.restore') }}</button>
    </div>
  </div>
  <CodeEditor
    ref="editor"
    class="old"
    read-only
    :model-value="failed.code.code"
    :language="failed.code.language"
    :label="t('bots.oldCode')"
    :problem="failed.problem"
  />
  <div class="bar stack"><ProblemNote :problem="failed.problem" /></div>
</template>

<style scoped>
.bar {
  gap: 8px;
  padding: 10px;
}

.old {
  height: max(100svh - 400px, 270px);
  border-block: 1px solid var(--border);
}
</style>
