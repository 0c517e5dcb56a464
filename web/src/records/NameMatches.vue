<!-- The players whose names contain what was searched for. `chosen` is the id of the one whose games are shown. -->
<script setup lang="ts">
import { computed, watchEffect } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { t } from '../i18n';
import { get } from '../net/api';
import { useLoading } from '../net/loading';
import LoadState from '../ui/LoadState.vue';
import PlayerName from '../ui/PlayerName.vue';
import type { Player, Players } from '../protocol';

const { search, chosen } = defineProps<{ search: string; chosen?: string }>();
const [route, router] = [useRoute(), useRouter()];

const found = useLoading(async () => (await get<Players>('players', { search })).players);
const linkTo = (player: Player) => ({ query: { ...route.query, player: player.id } });
const named = computed(() => found.data?.find((it) => !it.guest && it.name.toLowerCase() === search.toLowerCase()));

watchEffect(() => {
  const obvious = found.data?.length === 1 ? found.data[0] : named.value;
  if (obvious && !chosen) void router.replace(linkTo(obvious));
});
</script>

<template>
  <LoadState :loading="found" />
  <nav v-if="found.data?.length" class="row" :aria-label="t('records.namesWith', { search })">
    <span class="muted wraps">{{ t('records.namesWith', { search }) }}</span>
    <RouterLink
      v-for="player in found.data"
      :key="player.id"
      class="chip"
      :class="{ chosen: player.id === chosen }"
      :to="linkTo(player)"
      :aria-current="player.id === chosen"
    >
      <PlayerName :player plain />
    </RouterLink>
  </nav>
  <p v-else-if="found.data" class="card empty wraps">{{ t('records.noNames', { search }) }}</p>
</template>

<style scoped>
.chip {
  max-width: 100%;
}
</style>
