<!-- How the player's previous game of a tournament ended: the next may begin before they have seen it. -->
<script setup lang="ts">
import { computed } from 'vue';
import { t } from '../i18n';
import { get } from '../net/api';
import { session } from '../net/identity';
import { useLoading } from '../net/loading';
import type { Tournament } from '../protocol';
import { playerName, resultReason } from '../labels';

const { tournament, room } = defineProps<{ tournament: string; room: string }>();
const loaded = useLoading(() => get<Tournament>(`tournaments/${tournament}`));

const last = computed(() => {
  const { standings = [], games = [] } = loaded.data ?? {};
  const own = standings.find(({ player }) => player.id === session.value?.player.id)?.number ?? -1;
  const game = games.filter((it) => it.entrants.includes(own) && it.result && it.room && it.room !== room).at(-1);
  const opponent = standings.find(({ number }) => number !== own && game?.entrants.includes(number));
  if (!game?.result || !opponent) return null;

  const { winner, reason } = game.result;
  const seat = game.entrants[0] === own ? 0 : 1;
  const undecided = reason === 'aborted' ? 'aborted' : 'drawn';
  const outcome = winner == null ? undecided : winner === seat ? 'won' : 'lost';
  return `${t(`room.lastGame.${outcome}`, { name: playerName(opponent.player) })} · ${resultReason(game.result, [], seat)}`;
});
</script>

<template>
  <p v-if="last" class="callout">{{ last }}</p>
</template>

<style scoped>
p {
  font-size: 0.85rem;
  text-align: center;
}
</style>
