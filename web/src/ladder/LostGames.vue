<!-- The latest games that one entry lost, each a link to its replay. -->
<script setup lang="ts">
import { computed, watch } from 'vue';
import SeatMark from '../board/SeatMark.vue';
import { formatDate, t } from '../i18n';
import { get } from '../net/api';
import { usePolling } from '../net/polling';
import LoadState from '../ui/LoadState.vue';
import PlayerName from '../ui/PlayerName.vue';
import type { LadderEntry, LadderGame, LadderGames, Seat } from '../protocol';
import { forfeitCause } from '../labels';
import { isRated } from './entries';
import { pathOfLadder } from './useLadder';

const { game, entry } = defineProps<{ game: string; entry: LadderEntry }>();

// The entry is a new object after each poll of the ladder, which must not empty this list.
const [bot, version] = [computed(() => entry.bot), computed(() => entry.version)];
const lost = usePolling(() =>
  get<LadderGames>(`${pathOfLadder(game)}/bots/${bot.value}/games`, { version: version.value, result: 'lost' }),
);
watch(() => entry.losses, lost.retry);

const loserOf = ({ result }: LadderGame): Seat => (result.winner === 0 ? 1 : 0);
</script>

<template>
  <LoadState v-if="!lost.data" :loading="lost" />
  <template v-else-if="lost.data.games.length">
    <ul class="ruled" :aria-label="t('ladder.lostGames')">
      <li v-for="played in lost.data.games" :key="played.id">
        <RouterLink :to="{ path: `/ladder/${game}/game/${played.id}`, query: { seat: loserOf(played) } }">
          <span class="line">
            <SeatMark :game :seat="loserOf(played)" />
            <span class="muted">{{ t('common.versus') }}</span>
            <PlayerName :player="{ ...played.players[loserOf(played) ? 0 : 1], bot: false }" plain hide-rating />
          </span>
          <span class="fine">{{ t('ladder.moves', played.turn) }} · {{ formatDate(played.ended_at, true) }}</span>
          <span v-if="played.forfeit_code" class="bad wraps">{{ forfeitCause(played) }}</span>
        </RouterLink>
      </li>
    </ul>
    <p v-if="lost.data.games.length < entry.losses" class="fine">{{ t('ladder.latestKept') }}</p>
  </template>
  <p v-else class="muted">
    {{ t(entry.losses ? 'ladder.noneKept' : isRated(entry) ? 'ladder.noLosses' : 'ladder.noGames') }}
  </p>
</template>

<style scoped>
a {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  padding: 8px;
  color: inherit;
  text-decoration: none;
}

a:hover {
  background: var(--surface-2);
}

.line {
  display: flex;
  align-items: center;
  gap: 6px;
}
</style>
