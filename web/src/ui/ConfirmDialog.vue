<script setup lang="ts">
import { useTemplateRef, watch } from 'vue';
import { useRoute } from 'vue-router';
import { t } from '../i18n';
import { question } from './confirm';

const route = useRoute();
const dialog = useTemplateRef('dialog');

watch(question, (now) => (now ? dialog.value?.showModal() : dialog.value?.close()), { flush: 'post' });
// A game that begins takes the player away, and must not find its board covered.
watch(
  () => route.path,
  () => question.value?.settle(false),
);
</script>

<template>
  <dialog ref="dialog" class="card padded" aria-labelledby="question" @cancel="question?.settle(false)">
    <div v-if="question" class="stack">
      <p id="question" class="wraps">{{ question.text }}</p>
      <div class="row">
        <button class="button" @click="question.settle(false)">{{ t('common.goBack') }}</button>
        <button class="button danger" @click="question.settle(true)">{{ question.yes }}</button>
      </div>
    </div>
  </dialog>
</template>

<style scoped>
.row {
  justify-content: end;
}
</style>
