<script setup lang="ts">
import { computed, onMounted, ref, useTemplateRef } from 'vue';
import { t } from '../i18n';
import ErrorNote from '../ui/ErrorNote.vue';
import { type Failure, openFile, opening } from './openFile';
import { failureText } from './problems';

const { failure } = defineProps<{ failure: Failure }>();

const failedNumber = (failure.reading.index ?? 0) + 1;
const gameNumber = ref((failedNumber % failure.games) + 1);
// An open file has its own field for choosing a game.
const offersOthers = computed(() => failure.games > 1 && failure.file !== opening.opened?.file);

// Beside an open game on a phone, this is far below the board.
const root = useTemplateRef('root');
onMounted(() => root.value?.scrollIntoView({ block: 'nearest' }));
</script>

<template>
  <div ref="root" class="failure stack">
    <ErrorNote :error="failureText(failure.file.name, failure.error)" />
    <form v-if="offersOthers" class="failure stack" @submit.prevent="openFile(failure.file, { index: gameNumber - 1 })">
      <p>{{ t('files.otherGames', { number: failedNumber, count: failure.games }) }}</p>
      <label class="field">
        {{ t('files.otherGame', { count: failure.games }) }}
        <input v-model="gameNumber" class="input" type="number" min="1" :max="failure.games" required />
      </label>
      <button class="button">{{ t('files.openOther') }}</button>
    </form>
  </div>
</template>

<style scoped>
.failure {
  gap: 10px;
}
</style>
