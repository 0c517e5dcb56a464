<script setup lang="ts">
import { onScopeDispose, useTemplateRef } from 'vue';
import GameIcon from '../board/GameIcon.vue';
import { catalogue } from '../catalogue';
import { t } from '../i18n';
import LadderCard from '../ladder/LadderCard.vue';
import { profileOf } from '../players/links';
import BotSettings from './BotSettings.vue';
import CodeCard from './CodeCard.vue';
import { summaryOf } from './hosting';
import HostingNotes from './HostingNotes.vue';
import PastGames from './PastGames.vue';
import PlayCard from './PlayCard.vue';
import TryCard from './TryCard.vue';
import VersionList from './VersionList.vue';
import type { Workbench } from './workbench';

const REFRESH_MS = 4_000;

const { bench } = defineProps<{ bench: Workbench }>();
const [code, trying] = [useTemplateRef('code'), useTemplateRef('trying')];

// A refresh that fails is made good by the next.
const timer = setInterval(() => document.hidden || bench.refresh().catch(() => undefined), REFRESH_MS);
onScopeDispose(() => clearInterval(timer));

/** Handled in the capture phase, since the editor has a use of its own for Ctrl+Enter. */
function onKey(event: KeyboardEvent): void {
  const command = { s: code.value?.save, enter: trying.value?.start }[event.key.toLowerCase()];
  if (!command || !(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
  event.preventDefault();
  event.stopPropagation();
  void command();
}
addEventListener('keydown', onKey, { capture: true });
onScopeDispose(() => removeEventListener('keydown', onKey, { capture: true }));
</script>

<template>
  <div class="workbench page">
    <div class="heading">
      <GameIcon :game="bench.bot.game" />
      <div class="wraps">
        <h1>
          <bdi>{{ bench.bot.title }}</bdi>
        </h1>
        <p class="muted">
          {{ summaryOf(bench.bot) }} ·
          <RouterLink :to="profileOf(bench.bot.player)">{{ t('bots.profile') }}</RouterLink>
        </p>
      </div>
    </div>
    <HostingNotes :hosting="bench.hosting" :only="bench.current.language" />
    <div class="columns">
      <CodeCard ref="code" class="code" :bench />
      <div class="stack">
        <p v-if="catalogue.data?.includes(bench.bot.game) === false" class="callout">{{ t('bots.gameRemoved') }}</p>
        <template v-else>
          <TryCard ref="trying" :bench @start="code?.clearError" @locate="code?.locate" />
          <LadderCard :bench />
          <PlayCard :bench />
        </template>
        <PastGames :bench @locate="code?.locate" />
        <VersionList :bench @opened="code?.reveal()" />
        <BotSettings :bench />
      </div>
    </div>
  </div>
</template>

<style scoped>
.workbench {
  max-width: 1600px;
}

.heading {
  display: grid;
  grid-template-columns: 48px minmax(0, 1fr);
  align-items: center;
  gap: 14px;
}

.columns {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-items: start;
  gap: 14px;
}

@media (min-width: 1000px) {
  .columns {
    grid-template-columns: minmax(0, 6fr) minmax(0, 5fr);
  }

  .code {
    position: sticky;
    top: var(--gap);
  }
}
</style>
