<!-- Challenges the player whose name is typed, or given as `?player=`, on the terms last chosen in the lobby. -->
<script setup lang="ts">
import { ref, useId, watch } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { catalogue } from '../catalogue';
import { addTexts, t } from '../i18n';
import ClockPicker from '../lobby/ClockPicker.vue';
import GamePicker from '../lobby/GamePicker.vue';
import GuestName from '../lobby/GuestName.vue';
import MoreOptions from '../lobby/MoreOptions.vue';
import { inviteRequest, setup, terms } from '../lobby/setup';
import { get } from '../net/api';
import { withClient } from '../net/client';
import { account } from '../net/identity';
import { failedWith } from '../net/requestError';
import RulePicker from '../opening/RulePicker.vue';
import type { Player, Players } from '../protocol';
import { useTitle } from '../title';
import { useAction } from '../ui/action';
import AppIcon from '../ui/AppIcon.vue';
import ErrorNote from '../ui/ErrorNote.vue';
import LoadState from '../ui/LoadState.vue';
import { canBeChallenged } from './opponents';
import texts from './texts';

const TYPING_PAUSE_MS = 300;

addTexts('challenge', texts);
useTitle(() => t('lobby.challenge'));

const [route, router, action, listId] = [useRoute(), useRouter(), useAction(), useId()];
const name = ref(typeof route.query.player === 'string' ? route.query.player : '');
const isPublic = ref(false);
const suggested = ref<Player[]>([]);

watch(name, (search, _, onStale) => {
  action.clear();
  const timer = setTimeout(async () => {
    // The name can be typed without suggestions.
    const found = search && (await get<Players>('players', { search }).catch(() => null));
    if (search === name.value) suggested.value = found ? found.players.filter(canBeChallenged) : [];
  }, TYPING_PAUSE_MS);
  onStale(() => clearTimeout(timer));
});

async function send(): Promise<void> {
  const player = name.value;
  if (player.toLowerCase() === account.value?.name.toLowerCase()) throw t('challenge.yourself');
  try {
    const request = { ...inviteRequest(terms.value), public: isPublic.value, opponent: { player } };
    await router.push(`/room/${(await withClient((used) => used.create(request))).id}`);
  } catch (error) {
    throw failedWith(error, 'not_found', 'not_allowed') ? t(`challenge.${error.code}`, { name: player }) : error;
  }
}
</script>

<template>
  <div class="page medium">
    <h1>{{ t('lobby.challenge') }}</h1>
    <LoadState v-if="!catalogue.data" class="card" :loading="catalogue" />
    <form v-else class="card padded stack" @submit.prevent="action.run(send)">
      <label class="field">
        {{ t('challenge.name') }}
        <input
          v-model.trim="name"
          class="input"
          :list="listId"
          pattern=".*\S.*"
          autocomplete="off"
          autocapitalize="none"
          spellcheck="false"
          required
        />
      </label>
      <datalist :id="listId"><option v-for="player in suggested" :key="player.id" :value="player.name" /></datalist>
      <GamePicker v-model="setup.game" />
      <ClockPicker
        v-model:preset="setup.clock"
        v-model:minutes="setup.minutes"
        v-model:increment-seconds="setup.incrementSeconds"
        :game="setup.game"
      />
      <RulePicker v-model="setup.openingRule" :game="setup.game" />
      <MoreOptions>
        <label class="check"><input v-model="isPublic" type="checkbox" />{{ t('challenge.public') }}</label>
      </MoreOptions>
      <ErrorNote :error="action.error" />
      <button class="send button go" :aria-busy="action.busy">
        <AppIcon name="swords" />{{ t('challenge.send') }}
      </button>
    </form>
    <GuestName v-if="!account" />
  </div>
</template>

<style scoped>
.send {
  min-height: 52px;
  font-size: 1.1rem;
}
</style>
