<script setup lang="ts">
import { computed, watch } from 'vue';
import { t } from '../i18n';
import ChoiceChips from '../ui/ChoiceChips.vue';
import { clockLabel } from '../labels';
import { CUSTOM_CLOCK, presetClocks } from './clocks';

const { game } = defineProps<{ game: string }>();
const preset = defineModel<number>('preset', { required: true });
const minutes = defineModel<number>('minutes', { required: true });
const incrementSeconds = defineModel<number>('incrementSeconds', { required: true });

const presets = computed(() => presetClocks(game));
// The same place in another list of presets would be another clock.
watch(
  () => presets.value.map(clockLabel).join(),
  () => (preset.value = 0),
);

function label(index: number): string {
  const clock = presets.value[index];
  return clock ? clockLabel(clock) : t('lobby.custom');
}
</script>

<template>
  <div class="stack">
    <ChoiceChips v-model="preset" :legend="t('lobby.clock')" :choices="[...presets.keys(), CUSTOM_CLOCK]" :label />
    <div v-if="preset === CUSTOM_CLOCK" class="custom">
      <label class="field">
        {{ t('lobby.minutes') }}
        <input v-model.number="minutes" class="input" type="number" min="0.5" max="180" step="0.5" required />
      </label>
      <label class="field">
        {{ t('lobby.increment') }}
        <input v-model.number="incrementSeconds" class="input" type="number" min="0" max="180" required />
      </label>
    </div>
  </div>
</template>

<style scoped>
.custom {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 200px));
  align-items: end;
  gap: 12px;
}
</style>
