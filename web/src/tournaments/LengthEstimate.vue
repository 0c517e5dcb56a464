<script setup lang="ts">
import { ref, shallowRef, watchEffect } from 'vue';
import { t } from '../i18n';
import { call, withQuery } from '../net/api';
import type { Estimate, NewTournament } from '../protocol';
import { errorText } from '../labels';
import NumberField from './NumberField.vue';
import { estimateLabel } from './labels';

const PAUSE_MS = 300;

const { terms } = defineProps<{ terms: NewTournament }>();
const [bots, people] = [ref<number | ''>(30), ref<number | ''>(0)];
const answer = shallowRef<{ estimate: Estimate } | { error: unknown } | null>(null);

watchEffect((onStale) => {
  const path = withQuery('tournaments/estimate', { bots: `${bots.value || 0}`, people: `${people.value || 0}` });
  const body = terms;
  let current = true;
  const timer = setTimeout(async () => {
    const outcome = await call<Estimate>('POST', path, body).then(
      (estimate) => ({ estimate }),
      (error: unknown) => ({ error }),
    );
    if (current) answer.value = outcome;
  }, PAUSE_MS);
  onStale(() => ((current = false), clearTimeout(timer)));
});
</script>

<template>
  <fieldset>
    <legend class="caption">{{ t('tournaments.estimatedLength') }}</legend>
    <div class="fields">
      <NumberField v-model="bots" :label="t('tournaments.expectedBots')" :min="0" :max="999" optional />
      <NumberField v-model="people" :label="t('tournaments.expectedPeople')" :min="0" :max="999" optional />
      <div class="callout">
        <strong role="status">
          {{ !answer ? '…' : 'estimate' in answer ? estimateLabel(answer.estimate) : errorText(answer.error) }}
        </strong>
        <p class="fine">{{ t('tournaments.estimateHint') }}</p>
      </div>
    </div>
  </fieldset>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  align-items: end;
  gap: 12px;
}

.callout {
  grid-column: 1 / -1;
}
</style>
