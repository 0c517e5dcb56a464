<script setup lang="ts">
import { computed } from 'vue';
import { useRoute } from 'vue-router';
import { t } from '../i18n';
import { failedWith } from '../net/requestError';
import NotFoundPage from '../shell/NotFoundPage.vue';
import { useTitle } from '../title';
import ErrorNote from '../ui/ErrorNote.vue';
import { errorText } from '../labels';
import CrossTable from './CrossTable.vue';
import DelayNotes from './DelayNotes.vue';
import EntrantNotes from './EntrantNotes.vue';
import EntryCard from './EntryCard.vue';
import { isOver, useTournament } from './useTournament';
import GameList from './GameList.vue';
import OrganiserCard from './OrganiserCard.vue';
import StandingsTable from './StandingsTable.vue';
import TermsCard from './TermsCard.vue';
import TournamentHeading from './TournamentHeading.vue';

const VIEWS = ['standings', 'crosstable', 'games'] as const;

const { id } = defineProps<{ id: string }>();
const route = useRoute();
const following = useTournament(id);
const tournament = computed(() => following.tournament);

// In the address, so that Back from a game returns to the same view.
const view = computed(() => (tournament.value?.round && VIEWS.find((it) => it === route.query.view)) || 'standings');
useTitle(() => tournament.value?.title ?? t('shell.tournaments'));
</script>

<template>
  <NotFoundPage v-if="failedWith(following.error, 'not_found', 'bad_message')" :detail="t('tournaments.noSuch')" />
  <div v-else-if="tournament" class="tournament page" :class="tournament.status">
    <TournamentHeading class="heading" :tournament />
    <div class="results stack">
      <ErrorNote :error="following.error" />
      <DelayNotes :tournament />
      <nav v-if="tournament.round" class="row" :aria-label="t('tournaments.results')">
        <RouterLink
          v-for="name in VIEWS"
          :key="name"
          class="chip"
          :class="{ chosen: name === view }"
          :to="{ query: { view: name } }"
          :aria-current="name === view ? 'page' : 'false'"
          replace
        >
          {{ t(`tournaments.views.${name}`) }}
        </RouterLink>
      </nav>
      <CrossTable v-if="view === 'crosstable'" :tournament />
      <GameList v-else-if="view === 'games'" :tournament />
      <StandingsTable v-else :tournament :following />
    </div>
    <div class="side stack">
      <EntrantNotes :tournament />
      <template v-if="!isOver(tournament)">
        <OrganiserCard v-if="following.organising" :tournament :following />
        <EntryCard :tournament :following />
      </template>
      <TermsCard :tournament />
    </div>
  </div>
  <p v-else class="empty" role="status">{{ following.error ? errorText(following.error) : t('common.loading') }}</p>
</template>

<style scoped>
.tournament {
  max-width: 1560px;
}

/* Until the start, a phone shows the entry card first. */
.open .results {
  order: 1;
}

@media (min-width: 1000px) {
  .tournament {
    grid-template-columns: minmax(0, 1fr) 330px;
  }

  .heading {
    grid-column: 1 / -1;
  }

  .open .results {
    order: 0;
  }
}
</style>
