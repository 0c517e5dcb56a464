<!-- The code that failed in a game, read-only and open at the line. -->
<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue';
import CodeEditor from '../editor/CodeEditor.vue';
import { t } from '../i18n';
import { get } from '../net/api';
import { useLoading } from '../net/loading';
import LoadState from '../ui/LoadState.vue';
import type { BotCode, BotFailure, Player } from '../protocol';

const { bot, failure } = defineProps<{ bot: Player; failure: BotFailure }>();
const emit = defineEmits<{ close: [] }>();
const [dialog, editor] = [useTemplateRef('dialog'), useTemplateRef('editor')];

const source = useLoading(() => get<BotCode>(`bots/${bot.id}/versions/${bot.version}`));
watchPostEffect(() => dialog.value?.showModal());
watchPostEffect(() => failure.line && editor.value?.goTo(failure.line));
</script>

<template>
  <dialog ref="dialog" class="card" :aria-label="t('bots.code')" @close="emit('close')">
    <div class="bar spread row">
      <h2>{{ t('common.version', { version: bot.version }) }}</h2>
      <div class="row">
        <RouterLink class="button" :to="`/user/mybots/${bot.id}`">{{ t('players.editBot') }}</RouterLink>
        <button class="button" @click="dialog?.close()">{{ t('common.close') }}</button>
      </div>
    </div>
    <LoadState :loading="source" />
    <CodeEditor
      v-if="source.data"
      ref="editor"
      read-only
      :model-value="source.data.code"
      :language="source.data.language"
      :label="t('bots.code')"
      :problem="failure"
    />
  </dialog>
</template>

<style scoped>
dialog {
  width: 860px;
  padding: 0;
}

.bar {
  padding: 10px var(--gap);
  border-bottom: 1px solid var(--border);
}
</style>
