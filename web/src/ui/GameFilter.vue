<!-- Narrows a listing to one game, through the page's address. -->
<script setup lang="ts">
import { computed } from 'vue';
import { type RouteLocationRaw, useRouter } from 'vue-router';
import { catalogue, MANY_GAMES, useFreshCatalogue } from '../catalogue';
import { t } from '../i18n';
import { gameName } from '../labels';

const { chosen, linkTo, allLabel } = defineProps<{
  chosen?: string;
  linkTo: (game?: string) => RouteLocationRaw;
  /** Adds a first choice, of no game in particular. */
  allLabel?: string;
}>();
const router = useRouter();
useFreshCatalogue();

// A game that was removed keeps its records and rankings.
const games = computed(() => [...new Set([...(catalogue.data ?? []), ...(chosen ? [chosen] : [])])]);
const choices = computed(() => [
  ...(allLabel ? [{ game: undefined, label: allLabel }] : []),
  ...games.value.map((game) => ({ game, label: gameName(game) })),
]);

function onChange(event: Event): void {
  void router.push(linkTo((event.target as HTMLSelectElement).value || undefined));
}
</script>

<template>
  <select v-if="games.length > MANY_GAMES" class="input" :aria-label="t('common.game')" @change="onChange">
    <option v-for="{ game, label } in choices" :key="game ?? ''" :value="game ?? ''" :selected="game === chosen">
      {{ label }}
    </option>
  </select>
  <nav v-else class="row" :aria-label="t('common.game')">
    <RouterLink
      v-for="{ game, label } in choices"
      :key="game ?? ''"
      class="chip"
      :class="{ chosen: game === chosen }"
      :to="linkTo(game)"
      :aria-current="game === chosen"
    >
      <bdi>{{ label }}</bdi>
    </RouterLink>
  </nav>
</template>

<style scoped>
select {
  width: min(100%, 320px);
}

.chip {
  max-width: 100%;
}

bdi {
  overflow: hidden;
  text-overflow: ellipsis;
}
</style>
