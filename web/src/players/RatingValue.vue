<script setup lang="ts">
import { t } from '../i18n';

defineProps<{ rating: number; provisional: boolean }>();
</script>

<template>
  <span class="numeric">
    {{ rating }}<abbr v-if="provisional" class="muted" :title="t('players.provisional')">?</abbr>
  </span>
</template>

<style scoped>
abbr {
  font-weight: 400;
  text-decoration: none;
}
</style>
