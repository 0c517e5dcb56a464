<script setup lang="ts">
import { t } from '../i18n';

const title = defineModel<string>('title', { required: true });
const description = defineModel<string>('description', { required: true });
</script>

<template>
  <label class="field">
    {{ t('bots.title') }}
    <input v-model.trim="title" class="input" maxlength="32" pattern="[^\/]*" :title="t('bots.noSlash')" required />
  </label>
  <label class="field">
    {{ t('bots.description') }}
    <input v-model.trim="description" class="input" maxlength="300" />
  </label>
</template>
