<script setup lang="ts">
import { t } from '../i18n';
import type { Loading } from '../net/loading';
import { errorText } from '../labels';

defineProps<{ loading: Loading<unknown> }>();
</script>

<template>
  <div v-if="loading.error" class="empty">
    <p role="alert">{{ errorText(loading.error) }}</p>
    <button class="button" @click="loading.retry()">{{ t('common.retry') }}</button>
  </div>
  <p v-else-if="loading.data === null" class="empty" role="status">{{ t('common.loading') }}</p>
</template>

<style scoped>
.button {
  margin-top: 12px;
}
</style>
