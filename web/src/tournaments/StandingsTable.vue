<!-- The standings, and before the start the entrants. -->
<script setup lang="ts">
import { computed } from 'vue';
import { t } from '../i18n';
import { notifyOf } from '../notices';
import AppIcon from '../ui/AppIcon.vue';
import { confirmed } from '../ui/confirm';
import PlaceBadge from '../ui/PlaceBadge.vue';
import PlayerName from '../ui/PlayerName.vue';
import type { Player, Tournament } from '../protocol';
import { playerName } from '../labels';
import { type LiveTournament, isLive, isOver, isOwn } from './useTournament';
import { pointsLabel } from './labels';

const { tournament, following } = defineProps<{ tournament: Tournament; following: LiveTournament }>();

const begun = computed(() => tournament.round > 0);
/** A medal would say that someone has won. */
const hasMedals = computed(() => begun.value && tournament.winners?.length !== 0);
const isSwiss = computed(() => tournament.format === 'swiss');
const mayRemove = computed(() => following.organising && !isOver(tournament));
const liveRooms = computed(
  () => new Map(tournament.games.filter(isLive).flatMap((game) => game.entrants.map((it) => [it, game.room]))),
);

async function remove(player: Player): Promise<void> {
  if (await confirmed(t('tournaments.confirmRemove', { name: playerName(player) }), t('tournaments.remove'))) {
    await following.change('DELETE', `entrants/${player.id}`).catch(notifyOf);
  }
}
</script>

<template>
  <section class="card">
    <table
      v-if="tournament.standings.length"
      class="ruled-table"
      :aria-label="t(begun ? 'tournaments.views.standings' : 'tournaments.entrants')"
    >
      <thead>
        <tr class="caption">
          <th class="rank"><abbr :title="t('players.rank')">#</abbr></th>
          <th class="who">{{ t('tournaments.entrantCount', tournament.entrant_count) }}</th>
          <template v-if="begun">
            <th class="figure">{{ t('tournaments.points') }}</th>
            <th class="tally">{{ t('tournaments.tally') }}</th>
            <th v-if="isSwiss" class="figure"><abbr :title="t('tournaments.buchholz')">BH</abbr></th>
            <th class="figure"><abbr :title="t('tournaments.sonnebornBerger')">SB</abbr></th>
          </template>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="(entrant, index) in tournament.standings"
          :key="entrant.player.id"
          :class="{ own: isOwn(entrant.player) }"
        >
          <td class="rank numeric">
            <PlaceBadge v-if="hasMedals && entrant.points > 0 && !entrant.withdrawn" :place="entrant.rank" />
            <span v-else class="muted">{{ begun ? entrant.rank : index + 1 }}</span>
          </td>
          <td class="who">
            <div class="row">
              <PlayerName :player="entrant.player" hide-rating :hide-version="!begun" />
              <span v-if="entrant.withdrawn" class="tag">{{ t('tournaments.withdrawn') }}</span>
              <span
                v-if="entrant.byes.length"
                class="tag"
                :title="t('tournaments.byeRounds', { rounds: entrant.byes.join(', ') })"
              >
                {{ t('tournaments.byeCount', entrant.byes.length) }}
              </span>
              <RouterLink
                v-if="liveRooms.has(entrant.number)"
                class="tag live"
                :to="`/room/${liveRooms.get(entrant.number)}`"
              >
                {{ t('lobby.watch') }}
              </RouterLink>
              <span class="tools">
                <RouterLink
                  v-if="following.organising && tournament.share_source && entrant.player.owner"
                  class="button quiet small"
                  :to="`/tournament/${tournament.id}/source/${entrant.player.id}`"
                  :aria-label="t('tournaments.sourceOf', { name: entrant.player.name })"
                >
                  {{ t('tournaments.source') }}
                </RouterLink>
                <button
                  v-if="mayRemove && !entrant.withdrawn"
                  class="button quiet small"
                  :title="t('tournaments.remove')"
                  :aria-label="t('tournaments.removeName', { name: playerName(entrant.player) })"
                  @click="remove(entrant.player)"
                >
                  <AppIcon name="close" />
                </button>
              </span>
            </div>
          </td>
          <template v-if="begun">
            <td class="figure numeric">
              <RouterLink
                class="points"
                :to="{ query: { view: 'games', entrant: entrant.number } }"
                :title="t('tournaments.gamesOf', { name: playerName(entrant.player) })"
              >
                {{ pointsLabel(entrant.points) }}
              </RouterLink>
            </td>
            <td class="tally numeric muted">{{ entrant.wins }} / {{ entrant.draws }} / {{ entrant.losses }}</td>
            <td v-if="isSwiss" class="figure numeric muted">{{ entrant.buchholz }}</td>
            <td class="figure numeric muted">{{ entrant.sonneborn_berger }}</td>
          </template>
        </tr>
      </tbody>
    </table>
    <p v-else class="empty">{{ t('tournaments.noEntrants') }}</p>
  </section>
  <p v-if="begun" class="fine">
    {{ t(isSwiss ? 'tournaments.swissTieBreaks' : 'tournaments.tieBreaks') }} {{ t('tournaments.lastPlaces') }}
  </p>
</template>

<style scoped>
section {
  overflow: hidden;
}

th,
td {
  padding: 7px var(--gap) 7px 0;
  text-align: right;
  white-space: nowrap;
}

td {
  height: 47px;
}

.own {
  background: var(--accent-soft);
}

.rank {
  width: calc(28px + 2 * var(--gap));
  padding-inline: 0;
  text-align: center;
}

.who {
  text-align: left;
}

.row {
  row-gap: 0;
}

.player {
  flex-wrap: wrap;
  row-gap: 0;
}

.tools {
  display: flex;
  margin-left: auto;
}

.figure {
  width: 76px;
}

.tally {
  width: 130px;
}

.points {
  font-size: 1.1rem;
  font-weight: 600;
  text-decoration: none;
}

@media (max-width: 600px) {
  table {
    font-size: 0.88rem;
  }

  .tally {
    display: none;
  }

  .figure {
    width: 54px;
  }
}
</style>
