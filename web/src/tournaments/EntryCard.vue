<script setup lang="ts">
import { computed } from 'vue';
import AccountNeeded from '../account/AccountNeeded.vue';
import { isRealTime } from '../games';
import { t } from '../i18n';
import { get } from '../net/api';
import { account } from '../net/identity';
import { useLoading } from '../net/loading';
import { useAction } from '../ui/action';
import AppIcon from '../ui/AppIcon.vue';
import { confirmed } from '../ui/confirm';
import ErrorNote from '../ui/ErrorNote.vue';
import PlayerName from '../ui/PlayerName.vue';
import type { HostedBots, Hosting, Player, Tournament } from '../protocol';
import { gameName, playerName } from '../labels';
import BotEntry from './BotEntry.vue';
import { type LiveTournament, isOwn } from './useTournament';

const { tournament, following } = defineProps<{ tournament: Tournament; following: LiveTournament }>();
const action = useAction();

const isOpen = computed(() => tournament.status === 'open');
const entered = computed(() =>
  tournament.standings
    .filter((it) => isOwn(it.player) && !it.withdrawn)
    .sort((one, other) => one.number - other.number)
    .map((it) => it.player),
);
const isEntered = (id?: string) => entered.value.some((player) => player.id === id);
const isFull = computed(() => tournament.entrant_count >= tournament.max_entrants);
const isRemoved = computed(() => tournament.removed?.some(isOwn));
const mayEnter = computed(
  () => isOpen.value && !isRemoved.value && !isFull.value && entered.value.length < tournament.entries_per_owner,
);

const takesBots = computed(() => isOpen.value && account.value !== null && !isRealTime(tournament.clock));
/** `null` where no hosted bot can enter. */
const own = useLoading(async () => {
  if (!takesBots.value || !(await get<Hosting>('bots/languages')).enabled) return null;
  return (await get<HostedBots>('bots')).bots.filter(({ game }) => game === tournament.game);
});

const bots = computed(() => own.data?.filter(({ player }) => mayEnter.value || isEntered(player.id)));

function enter(): Promise<void> {
  return action.run(() => following.change('POST', 'entrants', {}));
}

async function withdraw(player: Player): Promise<void> {
  const question = t('tournaments.confirmWithdraw', { name: playerName(player) });
  if (isOpen.value || (await confirmed(question, t('tournaments.withdraw')))) {
    await following.change('DELETE', `entrants/${player.id}`);
  }
}
</script>

<template>
  <section v-if="(isOpen && !isRemoved) || entered.length" class="card padded stack">
    <h2>{{ t(entered.length ? 'tournaments.yourEntries' : 'tournaments.takePart') }}</h2>
    <p v-if="isOpen && tournament.share_source" class="callout">
      {{ t('tournaments.sharingNotice', { name: playerName(tournament.organiser) }) }}
    </p>
    <AccountNeeded v-if="!account" :why="t('tournaments.enterNeedsAccount')" />
    <template v-else>
      <div v-for="player in entered" :key="player.id" class="entry">
        <PlayerName :player hide-rating />
        <button
          class="button small"
          :aria-label="t('tournaments.withdrawName', { name: playerName(player) })"
          @click="action.run(() => withdraw(player))"
        >
          {{ t('tournaments.withdraw') }}
        </button>
      </div>
      <p v-if="isEntered(account.id)" class="fine">{{ t('tournaments.stayHere') }}</p>
      <BotEntry v-for="bot in bots" :key="bot.player.id" :bot :tournament :following />
      <p v-if="isOpen && entered.some((player) => player.owner)" class="fine">{{ t('tournaments.versionFixed') }}</p>
      <template v-if="mayEnter">
        <RouterLink
          v-if="own.data?.length === 0"
          class="button"
          :to="{ path: '/user/mybots/new', query: { game: tournament.game } }"
        >
          <AppIcon name="bot" />{{ t('tournaments.writeBot', { game: gameName(tournament.game) }) }}
        </RouterLink>
        <button v-if="!isEntered(account.id)" class="button" @click="enter">
          <AppIcon name="person" />{{ t('tournaments.enterSelf') }}
        </button>
        <p v-if="isRealTime(tournament.clock)" class="fine">{{ t('tournaments.noBotsInRealTime') }}</p>
      </template>
      <p v-else-if="isOpen && isFull" class="muted">{{ t('tournaments.full') }}</p>
      <ErrorNote :error="action.error ?? own.error" />
    </template>
  </section>
</template>

<style scoped>
section {
  gap: 10px;
}

.entry {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: center;
  gap: 8px;
}
</style>
