<script setup lang="ts">
import { ref } from 'vue';
import { t } from '../i18n';
import { gomokuRows } from '../preferences';
import { useTitle } from '../title';
import AppIcon from '../ui/AppIcon.vue';
import OpenFailure from './OpenFailure.vue';
import { openFile, opening, pastedFile } from './openFile';

const text = ref('');

function onChoice(event: Event): void {
  const input = event.target as HTMLInputElement;
  const file = input.files?.[0];
  // Otherwise the same file, once mended, could not be chosen again.
  input.value = '';
  if (file) void openFile(file);
}

useTitle(() => t('files.open'));
</script>

<template>
  <div class="page narrow">
    <div class="card padded stack">
      <h1>{{ t('files.open') }}</h1>
      <p class="muted">{{ t('files.about') }}</p>
      <label class="target">
        <input class="cover" type="file" :aria-label="t('files.choose')" @change="onChoice" />
        <span class="button primary"><AppIcon name="file" />{{ t('files.choose') }}</span>
        <span class="drop muted">{{ t('files.orDrop') }}</span>
      </label>
      <OpenFailure v-if="opening.failure" :failure="opening.failure" />
      <form class="stack" @submit.prevent="openFile(pastedFile(text))">
        <label class="field">
          {{ t('files.paste') }}
          <textarea
            v-model="text"
            class="input"
            rows="4"
            placeholder="h8 i9 j8"
            autocapitalize="off"
            spellcheck="false"
            required
          />
        </label>
        <p class="fine">{{ t(`files.willReadFrom.${gomokuRows}`) }}</p>
        <button class="button" :aria-busy="opening.busy">{{ t('files.submit') }}</button>
      </form>
    </div>
  </div>
</template>

<style scoped>
.target {
  position: relative;
  display: grid;
  justify-items: center;
  gap: 8px;
  padding: 24px 12px;
  border: 2px dashed var(--field-border);
  border-radius: var(--radius);
}

.target:hover {
  background: var(--surface-2);
}

textarea {
  color: inherit;
  font-family: ui-monospace, monospace;
  resize: vertical;
}

@media (hover: none) {
  .drop {
    display: none;
  }
}
</style>
