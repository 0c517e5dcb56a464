<script setup lang="ts">
import { t } from '../i18n';
import { useAction } from '../ui/action';
import AppIcon from '../ui/AppIcon.vue';
import { confirmed } from '../ui/confirm';
import ErrorNote from '../ui/ErrorNote.vue';
import PlayerName from '../ui/PlayerName.vue';
import type { Tournament } from '../protocol';
import type { LiveTournament } from './useTournament';

const { following } = defineProps<{ tournament: Tournament; following: LiveTournament }>();
const action = useAction();

async function cancel(): Promise<void> {
  if (await confirmed(t('tournaments.confirmCancel'), t('tournaments.yesCancel')))
    await following.change('POST', 'cancel');
}
</script>

<template>
  <section class="card padded stack">
    <h2>{{ t('tournaments.organising') }}</h2>
    <template v-if="tournament.status === 'open'">
      <button
        class="button go"
        :disabled="tournament.entrant_count < 2"
        @click="action.run(() => following.change('POST', 'start'))"
      >
        <AppIcon name="play" />{{ t('tournaments.start') }}
      </button>
      <p class="fine">{{ t(tournament.entrant_count < 2 ? 'tournaments.needsTwo' : 'tournaments.startHint') }}</p>
      <div v-for="player in tournament.removed" :key="player.id" class="spread row">
        <span class="row"
          ><PlayerName :player /><span class="tag">{{ t('tournaments.removed') }}</span></span
        >
        <button
          class="button small"
          :aria-label="t('tournaments.readmitName', { name: player.name })"
          @click="action.run(() => following.change('DELETE', `removed/${player.id}`))"
        >
          {{ t('tournaments.readmit') }}
        </button>
      </div>
    </template>
    <button class="button" @click="action.run(cancel)">{{ t('tournaments.cancel') }}</button>
    <ErrorNote :error="action.error" />
  </section>
</template>
