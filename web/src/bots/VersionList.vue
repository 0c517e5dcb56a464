<script setup lang="ts">
import { ref, useTemplateRef } from 'vue';
import { downloadCode } from '../editor/download';
import { formatDate, t } from '../i18n';
import { useAction } from '../ui/action';
import AppIcon from '../ui/AppIcon.vue';
import ErrorNote from '../ui/ErrorNote.vue';
import { addRows } from '../ui/focus';
import { languageName, loadVersion, sizeLabel } from './hosting';
import type { Workbench } from './workbench';

const { bench } = defineProps<{ bench: Workbench }>();
const emit = defineEmits<{ opened: [] }>();
const action = useAction();
const list = useTemplateRef('list');
const shown = ref(4);

async function restore(version: number): Promise<void> {
  if (await bench.replace(await loadVersion(bench.bot, version))) emit('opened');
}

async function download(version: number): Promise<void> {
  downloadCode(`${bench.bot.title}-v${version}`, await loadVersion(bench.bot, version));
}
</script>

<template>
  <section class="card padded stack">
    <h2>{{ t('bots.versions') }}</h2>
    <ul ref="list" class="ruled">
      <li
        v-for="({ version, language, bytes, created_at }, index) in bench.bot.versions.slice(0, shown)"
        :key="version"
      >
        <div>
          <strong>{{ t('common.version', { version }) }}</strong>
          <p class="fine">{{ languageName(language) }} · {{ sizeLabel(bytes) }} · {{ formatDate(created_at, true) }}</p>
        </div>
        <span v-if="index === 0" class="tag live">{{ t('bots.plays') }}</span>
        <button
          v-else
          class="button small"
          :aria-label="t('bots.restoreVersion', { version })"
          @click="action.run(() => restore(version))"
        >
          {{ t('bots.restore') }}
        </button>
        <button
          class="button quiet small"
          :title="t('bots.downloadVersion', { version })"
          :aria-label="t('bots.downloadVersion', { version })"
          @click="action.run(() => download(version))"
        >
          <AppIcon name="download" />
        </button>
      </li>
    </ul>
    <button v-if="bench.bot.versions.length > shown" class="button" @click="addRows(list, () => (shown = Infinity))">
      {{ t('common.more') }}
    </button>
    <ErrorNote :error="action.error" />
  </section>
</template>

<style scoped>
li {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto auto;
  align-items: center;
  gap: 8px;
  padding-block: 8px;
}
</style>
