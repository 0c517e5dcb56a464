<!-- A game that is due, a forfeit or a removal. -->
<script setup lang="ts">
import { computed } from 'vue';
import { useRoute } from 'vue-router';
import { t } from '../i18n';
import { ownRoom } from '../net/live';
import { ask } from '../net/client';
import { notifyOf } from '../notices';
import { confirmed } from '../ui/confirm';
import NewsCard from '../ui/NewsCard.vue';
import { useNow } from '../ui/now';
import { playerName } from '../labels';
import { type News, news } from './news';

const route = useRoute();
/** A game that is due comes first, since a phone shows only one notice at a time. */
const shown = computed(() =>
  [...news]
    .filter(([, item]) => !item.closed)
    .sort(([, one], [, other]) => Number(other.event === 'due') - Number(one.event === 'due')),
);
const now = useNow(250, () => shown.value.some(([, item]) => item.forfeit_in_ms != null));

function text({ event, entrant, opponent }: News): string {
  return t(`tournamentNews.${event}`, { entrant: playerName(entrant), opponent: opponent && playerName(opponent) });
}

function secondsLeft({ forfeit_in_ms, receivedAt }: News): number {
  return Math.max(0, Math.ceil(((forfeit_in_ms ?? 0) - Math.max(0, now.value - receivedAt)) / 1000));
}

async function makeWay(): Promise<void> {
  if (!ownRoom.value) return;
  const { room, status, rated, tournament } = ownRoom.value;
  const counts = status === 'playing' && (rated || tournament);
  if (counts && !(await confirmed(t('tournamentNews.confirmResign'), t('tournamentNews.resign')))) return;
  await ask({ type: status === 'playing' ? 'resign' : 'leave', room });
}
</script>

<template>
  <NewsCard
    v-for="[key, item] in shown"
    :key
    :label="item.title"
    :bad="['due', 'forfeited', 'removed'].includes(item.event)"
    @close="news.set(key, { ...item, closed: true })"
  >
    <strong
      ><bdi>{{ item.title }}</bdi></strong
    >
    · {{ text(item) }}
    <template #actions>
      <span v-if="item.forfeit_in_ms != null" class="numeric" :class="item.event" role="timer">
        {{ t(item.event === 'due' ? 'tournamentNews.youForfeit' : 'tournamentNews.theyForfeit', secondsLeft(item)) }}
      </span>
      <button v-if="item.event === 'due' && ownRoom" class="button primary small" @click="makeWay().catch(notifyOf)">
        {{ t(ownRoom.status === 'playing' ? 'tournamentNews.resign' : 'tournamentNews.leave') }}
      </button>
      <RouterLink v-else-if="route.path !== `/tournament/${item.tournament}`" :to="`/tournament/${item.tournament}`">
        {{ t('tournamentNews.see') }}
      </RouterLink>
    </template>
  </NewsCard>
</template>

<style scoped>
.due {
  color: var(--bad);
  font-weight: 600;
}
</style>
