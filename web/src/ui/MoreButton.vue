<script setup lang="ts">
import { t } from '../i18n';
import type { Pages } from '../net/pages';
import { useAction } from './action';
import ErrorNote from './ErrorNote.vue';
import { addRows } from './focus';

/** `list` is the list or table that shows the pages. */
defineProps<{ pages: Pages<unknown>; list: Element | null }>();
const action = useAction();
</script>

<template>
  <template v-if="pages.hasMore">
    <ErrorNote :error="action.error" />
    <button class="button" :aria-busy="action.busy" @click="action.run(() => addRows(list, pages.more))">
      {{ t('common.more') }}
    </button>
  </template>
</template>
