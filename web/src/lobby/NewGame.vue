<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import { t } from '../i18n';
import { account } from '../net/identity';
import AppIcon from '../ui/AppIcon.vue';
import ChoiceChips from '../ui/ChoiceChips.vue';
import type { Level, QueueSummary } from '../wire';
import { clockLabel } from '../words';
import BotButtons from './BotButtons.vue';
import { presetClocks } from './clocks';
import GamePicker from './GamePicker.vue';
import MoreOptions from './MoreOptions.vue';
import { CUSTOM_CLOCK, setup } from './setup';

defineProps<{ queues: QueueSummary[] }>();
const emit = defineEmits<{ find: []; invite: []; bot: [level: Level] }>();

const form = useTemplateRef('form');
const presets = computed(() => presetClocks(setup.game));

function clockChoiceLabel(index: number): string {
  const preset = presets.value[index];
  return preset ? clockLabel(preset) : t('lobby.custom');
}

function ifValid(start: () => void): void {
  if (form.value?.reportValidity()) start();
}
</script>

<template>
  <form ref="form" class="new-game card padded stack" @submit.prevent="emit('find')">
    <GamePicker v-model="setup.game" :queues />
    <ChoiceChips
      v-model="setup.clock"
      :legend="t('lobby.clock')"
      :choices="[...presets.keys(), CUSTOM_CLOCK]"
      :label="clockChoiceLabel"
    />
    <div v-if="setup.clock === CUSTOM_CLOCK" class="custom">
      <label class="field">
        {{ t('lobby.minutes') }}
        <input v-model.number="setup.minutes" class="input" type="number" min="0.5" max="180" step="0.5" required />
      </label>
      <label class="field">
        {{ t('lobby.increment') }}
        <input v-model.number="setup.incrementSeconds" class="input" type="number" min="0" max="180" required />
      </label>
    </div>

    <div class="starts">
      <button class="find button go"><AppIcon name="search" />{{ t('lobby.find') }}</button>
      <BotButtons :legend="t('lobby.playBot')" @choose="(level) => ifValid(() => emit('bot', level))" />
      <button class="invite button" type="button" @click="ifValid(() => emit('invite'))">
        <AppIcon name="link" />{{ t('lobby.invite') }}
      </button>
    </div>

    <MoreOptions>
      <label v-if="account" class="check"><input v-model="setup.rated" type="checkbox" />{{ t('common.rated') }}</label>
      <RouterLink v-else class="check" to="/user/account/login/">{{ t('lobby.ratedNeedsAccount') }}</RouterLink>
    </MoreOptions>
  </form>
</template>

<style scoped>
.new-game {
  gap: calc(var(--gap) + 4px);
}

.custom {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 200px));
  align-items: end;
  gap: 12px;
}

.starts {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-items: end;
  gap: 12px var(--gap);
}

.find {
  grid-column: 1 / -1;
  min-height: 56px;
  font-size: 1.15rem;
  font-weight: 600;
}

.invite {
  min-height: 46px;
}

@media (min-width: 600px) {
  .starts {
    grid-template-columns: 2fr 1fr;
  }
}
</style>
