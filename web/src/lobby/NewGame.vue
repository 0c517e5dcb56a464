<script setup lang="ts">
import { useTemplateRef } from 'vue';
import { t } from '../i18n';
import { account } from '../net/identity';
import RulePicker from '../opening/RulePicker.vue';
import AppIcon from '../ui/AppIcon.vue';
import type { Level, QueueSummary } from '../protocol';
import BotButtons from './BotButtons.vue';
import ClockPicker from './ClockPicker.vue';
import GamePicker from './GamePicker.vue';
import MoreOptions from './MoreOptions.vue';
import { setup } from './setup';

defineProps<{ queues: QueueSummary[] }>();
const emit = defineEmits<{ find: []; invite: []; bot: [level: Level] }>();

const form = useTemplateRef('form');

function ifValid(start: () => void): void {
  if (form.value?.reportValidity()) start();
}
</script>

<template>
  <form ref="form" class="new-game card padded stack" @submit.prevent="emit('find')">
    <GamePicker v-model="setup.game" :queues />
    <ClockPicker
      v-model:preset="setup.clock"
      v-model:minutes="setup.minutes"
      v-model:increment-seconds="setup.incrementSeconds"
      :game="setup.game"
    />
    <RulePicker v-model="setup.openingRule" :game="setup.game" />

    <div class="starts">
      <button class="find button go"><AppIcon name="search" />{{ t('lobby.find') }}</button>
      <BotButtons
        :game="setup.game"
        :legend="t('lobby.playBot')"
        @choose="(level) => ifValid(() => emit('bot', level))"
      />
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
