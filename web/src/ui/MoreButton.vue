<script setup lang="ts">
import { t } from '../i18n';
import type { Pages } from '../net/loading';
import { useAction } from './action';
import ErrorNote from './ErrorNote.vue';

defineProps<{ pages: Pages<unknown> }>();
const action = useAction();
</script>

<template>
  <template v-if="pages.hasMore">
    <ErrorNote :error="action.error" />
    <button class="button" :aria-busy="action.busy" @click="action.run(pages.more)">{{ t('common.more') }}</button>
  </template>
</template>
