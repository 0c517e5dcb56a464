<!-- The replay of a ladder's game, with the logs of the reader's own bots. -->
<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { useRoute } from 'vue-router';
import { SEATS } from '../board/position';
import SeatMark from '../board/SeatMark.vue';
import TurnList from '../bots/TurnList.vue';
import { formatDate, t } from '../i18n';
import { call, get } from '../net/api';
import { useLoading } from '../net/loading';
import { failedWith } from '../net/requestError';
import ReplayTable from '../records/ReplayTable.vue';
import { useTitle } from '../title';
import LoadState from '../ui/LoadState.vue';
import PlayerName from '../ui/PlayerName.vue';
import type { BotFailure, LadderReplay, Player, Review } from '../protocol';
import { playerName } from '../labels';
import { entryLink, ladderLink } from './entries';
import FailedLine from './FailedLine.vue';
import { pathOfLadder } from './useLadder';

const { game, id } = defineProps<{ game: string; id: string }>();
const { query } = useRoute();

/** The side that the reader came to study. */
const studied = SEATS.find((seat) => String(seat) === query.seat);
const played = useLoading(() =>
  get<LadderReplay>(`${pathOfLadder(game)}/games/${encodeURIComponent(id)}`, { seat: studied?.toString() }),
);
/** Two of the reader's bots may have met. Then it is the studied one's log, or else the loser's. */
const log = computed(() => {
  const { logs = [], result } = played.data ?? {};
  return logs.find(({ seat }) => (studied === undefined ? seat !== result?.winner : seat === studied)) ?? logs[0];
});
const located = shallowRef<BotFailure | null>(null);

/** With the version, since two versions of one bot may meet. */
function nameOf(player: Player): string {
  return player.version ? `${playerName(player)} v${player.version}` : playerName(player);
}

/** The game is no record of the server's, so it is reviewed as a file. */
function review({ players, board, history, result }: LadderReplay, signal: AbortSignal): Promise<Review> {
  return call('POST', 'reviews', new Blob([JSON.stringify({ game, players, board, history, result })]), signal);
}

useTitle(() => t('ladder.game'));
</script>

<template>
  <div>
    <div v-if="failedWith(played.error, 'not_found', 'unknown_game', 'bad_message')" class="page narrow">
      <h1>{{ t('ladder.game') }}</h1>
      <div class="card empty stack">
        <p>{{ t('ladder.noSuchGame') }}</p>
        <RouterLink :to="ladderLink(game)">{{ t('ladder.see') }}</RouterLink>
      </div>
    </div>
    <ReplayTable
      v-else-if="played.data"
      :replay="played.data"
      :names="played.data.players.map(nameOf)"
      :own-seat="played.data.seat ?? undefined"
      :subtitle="t('ladder.game')"
      :ask-for-review="review.bind(null, played.data)"
    >
      <template #detail>
        <time :datetime="played.data.ended_at">{{ formatDate(played.data.ended_at, true) }}</time>
        <p>
          <RouterLink :to="ladderLink(game)">{{ t('ladder.see') }}</RouterLink>
        </p>
        <p v-if="played.data.opening_turns">{{ t('ladder.opening', played.data.opening_turns) }}</p>
      </template>
      <template #player="{ seat }">
        <RouterLink class="seat" :to="entryLink(game, played.data.players[seat].id, played.data.players[seat].version)">
          <SeatMark :game :seat /><PlayerName :player="{ ...played.data.players[seat], bot: false }" plain />
        </RouterLink>
      </template>
      <template v-if="log" #log="{ playback }">
        <section class="log card">
          <h2 class="wraps">{{ t('ladder.logOf', { name: nameOf(played.data.players[log.seat]) }) }}</h2>
          <TurnList :log :replay="played.data" :playback @locate="located = $event" />
          <FailedLine v-if="located" :bot="played.data.players[log.seat]" :failure="located" @close="located = null" />
        </section>
      </template>
      <p v-if="!log" class="private card fine">{{ t('ladder.privateLogs') }}</p>
    </ReplayTable>
    <LoadState v-else :loading="played" />
  </div>
</template>

<style scoped>
.seat {
  display: flex;
  align-items: center;
  gap: 8px;
  color: inherit;
  text-decoration: none;
}

.seat:hover {
  color: var(--accent);
}

.log,
.private {
  padding: 12px;
}

.log {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  gap: 8px;
  min-height: 0;
  max-height: 520px;
}

/* Under the controls, and short enough to be in view with the board. */
@media (orientation: portrait) {
  .log {
    max-height: none;
    border-bottom: 1px solid var(--border);
    border-radius: 0;
    box-shadow: none;
  }

  .log :deep(ol) {
    max-height: 180px;
  }
}
</style>
