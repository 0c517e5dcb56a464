<!-- One bot on a ladder: its versions side by side, and the results of the one that is chosen. -->
<script setup lang="ts">
import { computed } from 'vue';
import { useRoute } from 'vue-router';
import { t } from '../i18n';
import { failedWith } from '../net/requestError';
import NotFoundPage from '../shell/NotFoundPage.vue';
import { useTitle } from '../title';
import LoadState from '../ui/LoadState.vue';
import { gameName } from '../labels';
import { entryLink, entryName, isOwnEntry, ladderLink } from './entries';
import EntryTable from './EntryTable.vue';
import HeadToHead from './HeadToHead.vue';
import LadderStatus from './LadderStatus.vue';
import LostGames from './LostGames.vue';
import { useBotOnLadder } from './useLadder';
import VersionVerdict from './VersionVerdict.vue';

const { game, bot } = defineProps<{ game: string; bot: string }>();
const route = useRoute();

const live = useBotOnLadder(game, bot);
const versions = computed(() => live.data?.versions ?? []);
const chosen = computed(
  () => versions.value.find(({ entry }) => String(entry.version) === route.query.version) ?? versions.value[0],
);

/** Against the version before, and against the best of the older ones, since one step up may follow two steps down. */
const comparisons = computed(() => {
  const all = chosen.value?.comparisons ?? [];
  const least = Math.min(...all.map(({ difference }) => difference));
  return [...new Set([all[0], all.find(({ difference }) => difference === least)])].filter((it) => it !== undefined);
});

/** Such as "Head to head · Version 2". */
function ofChosen(heading: string): string {
  const version = chosen.value?.entry.version;
  return versions.value.length > 1 ? `${heading} · ${t('common.version', { version })}` : heading;
}

useTitle(() => [...(chosen.value ? [entryName(chosen.value.entry)] : []), t('shell.ladder')].join(' · '));
</script>

<template>
  <NotFoundPage v-if="failedWith(live.error, 'unknown_game', 'bad_message')" :detail="t('errors.unknown_game')" />
  <LoadState v-else-if="!live.data" :loading="live" />
  <div v-else class="page">
    <div class="spread row">
      <div class="wraps">
        <RouterLink :to="ladderLink(game)">{{ t('ladder.ofGame', { game: gameName(game) }) }}</RouterLink>
        <h1>
          <bdi>{{ chosen ? entryName(chosen.entry) : t('ladder.notEntered') }}</bdi>
        </h1>
      </div>
      <RouterLink v-if="chosen && isOwnEntry(chosen.entry)" class="button" :to="`/user/mybots/${bot}`">
        {{ t('players.editBot') }}
      </RouterLink>
    </div>
    <p v-if="!chosen" class="card empty">{{ t('ladder.noSuchBot') }}</p>
    <template v-else>
      <LadderStatus :ladder="live.data.ladder" :stale="Boolean(live.error)" />
      <p v-if="chosen.entry.problem" class="callout">{{ t('ladder.cannotPlay', { why: chosen.entry.problem }) }}</p>
      <section class="versions card">
        <EntryTable
          v-slot="{ entry }"
          :ladder="live.data.ladder"
          :entries="versions.map(({ entry }) => entry)"
          :heading="t(chosen.entry.level ? 'ladder.bot' : 'bots.versions')"
          :highlights="(entry) => versions.length > 1 && entry === chosen?.entry"
          :aria-label="t('bots.versions')"
        >
          <template v-if="entry.level">{{ entryName(entry) }}</template>
          <RouterLink
            v-else
            :to="entryLink(game, bot, entry.newest ? null : entry.version)"
            :aria-current="entry === chosen.entry"
            replace
          >
            {{ t('common.version', { version: entry.version }) }}
          </RouterLink>
        </EntryTable>
        <div v-if="comparisons.length" class="verdicts stack">
          <VersionVerdict
            v-for="comparison in comparisons"
            :key="comparison.version"
            :entry="chosen.entry"
            :comparison
          />
          <p class="fine">{{ t('ladder.barsOverlap') }}</p>
        </div>
        <p v-else-if="versions.length === 1 && isOwnEntry(chosen.entry)" class="verdicts muted">
          {{ t('ladder.saveAnother') }}
        </p>
      </section>
      <div class="columns">
        <section class="card padded stack">
          <h2>{{ ofChosen(t('ladder.headToHead')) }}</h2>
          <p v-if="chosen.entry.games" class="muted numeric">{{ t('players.results', { ...chosen.entry }) }}</p>
          <HeadToHead :game :opponents="chosen.opponents" />
        </section>
        <section class="card padded stack">
          <h2>{{ ofChosen(t('ladder.lostGames')) }}</h2>
          <p v-if="chosen.entry.forfeits" class="bad">{{ t('ladder.forfeits', chosen.entry.forfeits) }}</p>
          <LostGames :game :entry="chosen.entry" />
        </section>
      </div>
    </template>
  </div>
</template>

<style scoped>
.versions {
  overflow: hidden;
}

.verdicts {
  gap: 8px;
  padding: var(--gap);
  border-top: 1px solid var(--border);
}

.columns {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr));
  align-items: start;
  gap: var(--gap);
}
</style>
