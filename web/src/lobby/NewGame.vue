<script setup lang="ts">
import { useTemplateRef } from 'vue';
import { t } from '../i18n';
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
        class="bots"
        :game="setup.game"
        :legend="t('lobby.playBot')"
        @choose="(level) => ifValid(() => emit('bot', level))"
      />
      <button class="invite button" type="button" @click="ifValid(() => emit('invite'))">
        <AppIcon name="link" />{{ t('lobby.invite') }}
      </button>
      <RouterLink class="invite button" to="/challenge"><AppIcon name="swords" />{{ t('lobby.challenge') }}</RouterLink>
    </div>

    <MoreOptions>
      <label class="check"><input v-model="setup.listed" type="checkbox" />{{ t('lobby.listPublicly') }}</label>
      <label class="check"><input v-model="setup.peopleOnly" type="checkbox" />{{ t('lobby.peopleOnly') }}</label>
    </MoreOptions>
  </form>
</template>

<style scoped>
.new-game {
  gap: calc(var(--gap) + 4px);
}

.starts {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  align-items: end;
  gap: 12px 8px;
}

.find,
.bots {
  grid-column: 1 / -1;
}

.find {
  min-height: 56px;
  font-size: 1.15rem;
  font-weight: 600;
}

.invite {
  gap: 6px;
  min-height: 46px;
  padding: 2px 8px;
  line-height: 1.15;
  text-align: center;
}

@media (min-width: 720px) {
  .starts {
    grid-template-columns: 2fr 1fr 1fr;
  }

  .bots {
    grid-column: auto;
    margin-right: 12px;
  }
}
</style>
