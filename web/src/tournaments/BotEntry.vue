<!-- One of the reader's hosted bots before the start: the version that would play, and how it does at this CPU limit. -->
<script setup lang="ts">
import { computed, onScopeDispose, shallowRef } from 'vue';
import { draftOf } from '../bots/drafts';
import { newestOf, pathOf } from '../bots/hosting';
import { t } from '../i18n';
import { call } from '../net/api';
import { useAction } from '../ui/action';
import AppIcon from '../ui/AppIcon.vue';
import { confirmed } from '../ui/confirm';
import ErrorNote from '../ui/ErrorNote.vue';
import type { BotLog, HostedBot, NewEntry, Tournament, Trial, TryBot } from '../protocol';
import { failureText } from '../labels';
import type { LiveTournament } from './useTournament';

const { bot, tournament, following } = defineProps<{
  bot: HostedBot;
  tournament: Tournament;
  following: LiveTournament;
}>();
const [entering, trying] = [useAction(), useAction()];
const log = shallowRef<BotLog | null>(null);
const leaving = new AbortController();
onScopeDispose(() => leaving.abort());

const entrant = computed(() => tournament.standings.find(({ player }) => player.id === bot.player.id)?.player);
const terms = computed(() => ({
  title: bot.title,
  version: entrant.value?.version ?? newestOf(bot).version,
  ms: tournament.cpu_ms,
}));
const draft = draftOf(bot.player.id);

async function enter(): Promise<void> {
  const warning = t('tournaments.unsavedCode', terms.value);
  if (draft.value && !(await confirmed(warning, t('tournaments.enterVersion', terms.value)))) return;
  await following.change('POST', 'entrants', { bot: bot.player.id } satisfies NewEntry);
  void trying.run(tryOut);
}

async function tryOut(): Promise<void> {
  const body: TryBot = { cpu_ms: tournament.cpu_ms };
  log.value = null;
  log.value = (await call<Trial>('POST', `${pathOf(bot)}/try`, body, leaving.signal)).log;
}
</script>

<template>
  <div class="bot stack wraps">
    <button v-if="!entrant" class="button primary wraps" :aria-busy="entering.busy" @click="entering.run(enter)">
      <AppIcon name="bot" />{{ t('tournaments.enterBot', terms) }}
    </button>
    <p class="fine">{{ t('tournaments.versionPlays', terms) }}</p>
    <p v-if="draft" class="callout">{{ t('tournaments.unsavedCode', terms) }}</p>
    <p v-if="trying.busy" class="muted" aria-live="polite">{{ t('tournaments.tryingBot', terms) }}</p>
    <template v-else-if="log?.version === terms.version">
      <ErrorNote
        v-if="log.failure"
        :error="t('tournaments.trialFailed', { ...terms, why: failureText(log.failure) })"
      />
      <p v-else class="good" aria-live="polite">{{ t('tournaments.trialPassed', terms) }}</p>
    </template>
    <ErrorNote :error="entering.error ?? trying.error" />
    <div class="row">
      <button class="button small" :aria-busy="trying.busy" @click="trying.run(tryOut)">
        {{ t('tournaments.tryBot', terms) }}
      </button>
      <RouterLink class="button small" :to="{ path: `/user/mybots/${bot.player.id}`, query: { cpu_ms: terms.ms } }">
        {{ t('tournaments.editBot') }}
      </RouterLink>
    </div>
  </div>
</template>

<style scoped>
.bot {
  gap: 6px;
}
</style>
