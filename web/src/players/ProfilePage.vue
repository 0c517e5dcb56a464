<script setup lang="ts">
import { computed, ref } from 'vue';
import { isSomeoneElse } from '../conduct/blocks';
import { formatDate, t } from '../i18n';
import { get } from '../net/api';
import { account } from '../net/identity';
import { useLoading } from '../net/loading';
import { failedWith } from '../net/requestError';
import RecordList from '../records/RecordList.vue';
import NotFoundPage from '../shell/NotFoundPage.vue';
import { useTitle } from '../title';
import LoadState from '../ui/LoadState.vue';
import PlayerName from '../ui/PlayerName.vue';
import type { Profile, Records } from '../protocol';
import GameTotals from './GameTotals.vue';
import { ownerName } from './links';
import PlayerActions from './PlayerActions.vue';
import RatingChart from './RatingChart.vue';

const RECENT_GAMES = 10;

const props = defineProps<{ name: string }>();
const profile = useLoading(() => get<Profile>(`players/${encodeURIComponent(props.name)}`));
const recent = useLoading(() => get<Records>('records', { player: props.name, limit: RECENT_GAMES }));

const hasPrivateGames = computed(() => {
  if (!profile.data || !recent.data || recent.data.next) return false;
  const counted = profile.data.games.reduce((sum, { wins, draws, losses }) => sum + wins + draws + losses, 0);
  return counted > recent.data.records.filter(({ result }) => result.reason !== 'aborted').length;
});

const picked = ref<string | null>(null);
const charted = computed(() => picked.value ?? profile.data?.games.find((totals) => totals.rated)?.game);
useTitle(() => profile.data?.player.name ?? props.name);
</script>

<template>
  <NotFoundPage v-if="failedWith(profile.error, 'not_found')" :detail="t('players.noSuchPlayer')" />
  <div v-else class="page">
    <LoadState :loading="profile" />
    <template v-if="profile.data">
      <div class="spread row">
        <div class="identity">
          <h1><PlayerName :player="profile.data.player" plain /></h1>
          <p class="muted">{{ t('players.since', { date: formatDate(profile.data.created_at) }) }}</p>
          <RouterLink v-if="profile.data.player.owner" :to="`/user/${profile.data.player.owner}`">
            {{ t('players.writtenBy', { name: ownerName(profile.data.player) }) }}
          </RouterLink>
        </div>
        <RouterLink v-if="profile.data.player.id === account?.id" class="button" to="/user/account/settings/">{{
          t('shell.settings')
        }}</RouterLink>
        <RouterLink
          v-else-if="account && profile.data.player.owner === account.id"
          class="button"
          :to="`/user/mybots/${profile.data.player.id}`"
        >
          {{ t('players.editBot') }}
        </RouterLink>
        <PlayerActions v-else-if="isSomeoneElse(profile.data.player)" :player="profile.data.player" />
      </div>
      <div v-if="profile.data.games.length" class="games">
        <GameTotals
          v-for="totals in profile.data.games"
          :key="totals.game"
          :totals
          :charted="totals.game === charted"
          @chart="picked = totals.game"
        />
      </div>
      <RatingChart v-if="charted" :player="profile.data.player.id" :game="charted" />

      <div class="spread row">
        <h2>{{ t('players.recent') }}</h2>
        <RouterLink :to="{ path: '/record/', query: { player: name } }">{{ t('players.allGames') }}</RouterLink>
      </div>
      <LoadState :loading="recent" />
      <RecordList
        v-if="recent.data?.records.length"
        :records="recent.data.records"
        :perspective="profile.data.player.id"
      />
      <p v-else-if="recent.data && !hasPrivateGames" class="card empty">{{ t('players.noGames') }}</p>
      <p v-if="hasPrivateGames" class="card empty">{{ t('players.privateGames') }}</p>
    </template>
  </div>
</template>

<style scoped>
.identity {
  max-width: 100%;
}

.games {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(270px, 1fr));
  gap: 10px;
}
</style>
