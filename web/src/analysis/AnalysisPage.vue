<script setup lang="ts">
import FileDrop from '../files/FileDrop.vue';
import { addTexts, t } from '../i18n';
import { ownRoom } from '../net/live';
import { useTitle } from '../title';
import AnalysisBoard from './AnalysisBoard.vue';
import texts from './texts';
import { useStudy } from './useStudy';

addTexts('analysis', texts);

const study = useStudy();
useTitle(() => t('analysis.title'));
</script>

<template>
  <div>
    <div v-if="ownRoom" class="page narrow">
      <section class="card padded stack">
        <h1>{{ t('analysis.title') }}</h1>
        <p role="alert">{{ t(`analysis.refused.${ownRoom.status}`) }}</p>
        <p class="muted">{{ t('analysis.kept') }}</p>
      </section>
    </div>
    <AnalysisBoard v-else :study />
    <FileDrop />
  </div>
</template>
