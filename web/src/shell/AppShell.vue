<script setup lang="ts">
import { watch } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { forgetDrafts } from '../bots/drafts';
import { t } from '../i18n';
import { account, session } from '../net/identity';
import { begun } from '../net/live';
import ConfirmDialog from '../ui/ConfirmDialog.vue';
import ActivityBanner from './ActivityBanner.vue';
import { useAlerts } from './useAlerts';
import NewsTray from './NewsTray.vue';
import NoticeTray from './NoticeTray.vue';
import SiteHeader from './SiteHeader.vue';

const [route, router] = [useRoute(), useRouter()];
useAlerts();

// Code is private and computers are shared, so this holds even for a session that was ended from another device.
watch(
  () => account.value?.id,
  (_, before) => before && forgetDrafts(),
  { flush: 'sync' },
);

// Forgotten tabs stay where they are, and so does someone looking around while their bot plays.
watch(begun, (game) => {
  const awaitedHere = game?.inTournament && /^\/(tournament|room)\//.test(route.path);
  const wanted = game?.askedHere || ((awaitedHere || !document.hidden) && !session.value?.player.bot);
  if (game && wanted) void router.push(`/room/${game.room}`);
});
</script>

<template>
  <a class="skip button primary" href="#content">{{ t('shell.skip') }}</a>
  <SiteHeader />
  <NewsTray />
  <main id="content" tabindex="-1">
    <ActivityBanner />
    <RouterView :key="route.path" />
  </main>
  <NoticeTray />
  <ConfirmDialog />
</template>

<style scoped>
.skip {
  position: absolute;
  top: 8px;
  left: 8px;
  z-index: 10;
}

.skip:not(:focus) {
  translate: 0 -100px;
}

main {
  outline: none;
}
</style>
