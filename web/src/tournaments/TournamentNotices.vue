<!-- A game that is due, a forfeit or a removal. It floats, so that a board does not move under the player's hand. -->
<script setup lang="ts">
import { computed } from 'vue';
import { useRoute } from 'vue-router';
import { t } from '../i18n';
import { ownRoom } from '../net/live';
import { ask } from '../net/client';
import { notifyOf } from '../notices';
import AppIcon from '../ui/AppIcon.vue';
import { confirmed } from '../ui/confirm';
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
  <div class="notices">
    <section v-for="[key, item] in shown" :key class="card" :class="item.event" :aria-label="item.title">
      <div class="wraps">
        <p role="alert">
          <strong
            ><bdi>{{ item.title }}</bdi></strong
          >
          · {{ text(item) }}
        </p>
        <div class="row">
          <span v-if="item.forfeit_in_ms != null" class="numeric" role="timer">
            {{
              t(item.event === 'due' ? 'tournamentNews.youForfeit' : 'tournamentNews.theyForfeit', secondsLeft(item))
            }}
          </span>
          <button
            v-if="item.event === 'due' && ownRoom"
            class="button primary small"
            @click="makeWay().catch(notifyOf)"
          >
            {{ t(ownRoom.status === 'playing' ? 'tournamentNews.resign' : 'tournamentNews.leave') }}
          </button>
          <RouterLink
            v-else-if="route.path !== `/tournament/${item.tournament}`"
            :to="`/tournament/${item.tournament}`"
          >
            {{ t('tournamentNews.see') }}
          </RouterLink>
        </div>
      </div>
      <button
        class="button quiet small"
        :aria-label="t('common.close')"
        @click="news.set(key, { ...item, closed: true })"
      >
        <AppIcon name="close" />
      </button>
    </section>
  </div>
</template>

<style scoped>
.notices {
  position: fixed;

  /* Over a game's list of moves, and clear of its board, clocks and buttons. */
  top: calc(var(--header-height) + 90px);
  right: var(--gap);
  z-index: 9;
  display: grid;
  gap: 8px;
  width: 300px;
}

section {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: start;
  padding: 8px 4px 8px 12px;
  border: 2px solid var(--accent);
}

.due,
.forfeited,
.removed {
  border-color: var(--bad);
}

.row {
  justify-content: space-between;
  margin-top: 4px;
}

.due [role='timer'] {
  color: var(--bad);
  font-weight: 600;
}

/* On a phone only the header and the opponent's bar can be spared. */
@media (max-width: 719px), (max-height: 500px) {
  .notices {
    top: 2px;
    right: 4px;
    width: min(400px, 100vw - 8px);
    font-size: 0.85rem;
  }

  section {
    padding: 3px 0 3px 8px;
  }

  section + section {
    display: none;
  }

  [role='alert'] {
    display: -webkit-box;
    overflow: hidden;
    line-height: 1.25;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
  }

  strong {
    display: inline-block;
    max-width: 30%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
    vertical-align: top;
  }

  .row {
    flex-wrap: nowrap;
    line-height: 1.15;
  }

  .row .button {
    flex: none;
    padding-inline: 8px;
  }
}

@media (max-height: 500px) and (orientation: landscape) {
  .notices {
    width: clamp(280px, 100vw - 100svh + 40px, 400px);
  }
}
</style>
