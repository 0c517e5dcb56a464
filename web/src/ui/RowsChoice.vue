<script setup lang="ts">
import { t } from '../i18n';
import { gomokuRows, ROWS } from '../preferences';
import ChoiceChips from './ChoiceChips.vue';
</script>

<template>
  <ChoiceChips
    v-model="gomokuRows"
    :legend="t('board.rowOne')"
    :choices="ROWS"
    :label="(it) => t(`board.rows.${it}`)"
  />
</template>
