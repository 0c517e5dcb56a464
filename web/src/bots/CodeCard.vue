<script setup lang="ts">
import { computed, nextTick, shallowRef, useTemplateRef } from 'vue';
import CodeEditor from '../editor/CodeEditor.vue';
import { t } from '../i18n';
import { useAction } from '../ui/action';
import ErrorNote from '../ui/ErrorNote.vue';
import type { LanguageInfo } from '../protocol';
import { newestOf, sizeLabel } from './hosting';
import ModuleHelp from './ModuleHelp.vue';
import OldCode from './OldCode.vue';
import ProblemNote from './ProblemNote.vue';
import { readCode } from './upload';
import UploadButton from './UploadButton.vue';
import { asEdited, type FailedCode, isSame, type Workbench } from './workbench';

const { bench } = defineProps<{ bench: Workbench }>();
const action = useAction();
const [card, editor] = [useTemplateRef('card'), useTemplateRef('editor')];
const old = shallowRef<FailedCode | null>(null);

const newest = computed(() => newestOf(bench.bot));
const starters = computed(() => bench.hosting.languages.filter((it) => it.language !== 'wasm' && !it.unavailable));

async function save(): Promise<void> {
  if (!bench.unsaved) return;
  old.value = null;
  await action.run(() => bench.save());
  if (bench.problem?.line) editor.value?.goTo(bench.problem.line);
}

function startOver({ language, starter }: LanguageInfo): Promise<void> {
  return action.run(() => bench.replace({ language, code: starter ?? '' }));
}

function upload(file: File): Promise<void> {
  return action.run(async () => {
    if ((await bench.replace(await readCode(file, bench.hosting))) && bench.unsaved && !bench.problem)
      await bench.save();
  });
}

/** Shows the editor, or else some old code in its place. */
async function reveal(failed: FailedCode | null = null): Promise<void> {
  old.value = failed;
  action.clear();
  await nextTick();
  card.value?.scrollIntoView({ block: 'nearest' });
}

/** Shows a problem in the code that had it, which need not be what the editor holds now. */
async function locate(failed: FailedCode): Promise<void> {
  if (!isSame(asEdited(failed.code), bench.current)) return reveal(failed);
  bench.report(failed.problem);
  await reveal();
  if (failed.problem.line) editor.value?.goTo(failed.problem.line);
}

async function restore(failed: FailedCode): Promise<void> {
  if (await bench.replace(failed.code)) await locate(failed);
}

defineExpose({ save, reveal, locate, clearError: action.clear });
</script>

<template>
  <section ref="card" class="card" :aria-label="t('bots.code')">
    <OldCode v-if="old" :failed="old" @close="reveal()" @restore="restore(old)" />
    <div v-show="!old">
      <div class="bar row">
        <button class="button primary" :disabled="!bench.unsaved" :aria-busy="action.busy" @click="save">
          {{ t('common.save') }}
        </button>
        <span class="state muted" role="status">
          {{ bench.unsaved ? t('bots.unsaved') : t('bots.savedAs', { version: newest.version }) }}
        </span>
        <button v-if="bench.unsaved" class="button quiet" @click="bench.discard()">{{ t('bots.discard') }}</button>
        <UploadButton @choose="upload" />
      </div>
      <div v-if="bench.current.language === 'wasm'" class="module stack">
        <h2>{{ t('bots.module', { size: sizeLabel(newest.bytes) }) }}</h2>
        <ModuleHelp :hosting="bench.hosting" />
      </div>
      <CodeEditor
        v-else
        ref="editor"
        class="editor"
        :class="{ shortened: bench.problem || bench.outdated || action.error }"
        :model-value="bench.current.code"
        :language="bench.current.language"
        :label="t('bots.code')"
        :problem="bench.problem"
        @update:model-value="bench.edit({ language: bench.current.language, code: $event })"
      />
      <div class="bar stack">
        <ErrorNote :error="action.error" />
        <ProblemNote v-if="bench.problem" :problem="bench.problem" />
        <p v-if="bench.outdated" class="callout" role="status">{{ bench.outdated }}</p>
        <div class="spread row">
          <p class="keys fine">{{ t('bots.keys') }}</p>
          <div class="row">
            <button v-for="info in starters" :key="info.language" class="button small" @click="startOver(info)">
              {{ t('bots.starter', { language: info.name }) }}
            </button>
          </div>
        </div>
      </div>
    </div>
  </section>
</template>

<style scoped>
.bar {
  gap: 8px;
  padding: 10px;
}

.state {
  flex: 1;
  white-space: nowrap;
}

.editor,
.module {
  border-block: 1px solid var(--border);
}

/* The message must come into view with the line that it is about. */
.editor.shortened {
  height: max(100svh - 340px, 270px);
}

.module {
  padding: 28px var(--gap);
}

@media (hover: none) {
  .keys {
    display: none;
  }
}
</style>
