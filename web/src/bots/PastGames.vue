<script setup lang="ts">
import { ref, shallowRef, useTemplateRef, watch } from 'vue';
import { formatDate, t } from '../i18n';
import { get } from '../net/api';
import { useAction } from '../ui/action';
import ErrorNote from '../ui/ErrorNote.vue';
import { addRows } from '../ui/focus';
import PlayerName from '../ui/PlayerName.vue';
import type { BotGame, BotGames } from '../protocol';
import { loadVersion, pathOf, type Problem, problemText, verdictOf } from './hosting';
import PastGame from './PastGame.vue';
import type { FailedCode, Workbench } from './workbench';

const PAGE = 8;

const { bench } = defineProps<{ bench: Workbench }>();
const emit = defineEmits<{ locate: [failed: FailedCode] }>();

const [listing, locating] = [useAction(), useAction()];
const list = useTemplateRef('list');
const games = shallowRef<BotGame[] | null>(null);
const [shown, opened] = [ref(PAGE), ref<string | null>(null)];

async function load(): Promise<void> {
  games.value = (await get<BotGames>(`${pathOf(bench.bot)}/logs`)).games;
}

// A whole game can pass between two refreshes of the bot, so its games are reloaded after each.
watch(
  () => bench.bot,
  () => listing.run(load),
  { immediate: true },
);

function locate(problem: Problem, { version }: BotGame): Promise<void> {
  return locating.run(async () => emit('locate', { problem, code: await loadVersion(bench.bot, version), version }));
}
</script>

<template>
  <section class="card padded stack">
    <h2>{{ t('bots.pastGames') }}</h2>
    <ErrorNote :error="locating.error ?? (games ? null : listing.error)" />
    <ul v-if="games?.length" ref="list" class="ruled">
      <li v-for="game in games.filter((it, index) => index < shown || it.room === opened)" :key="game.room">
        <button :aria-expanded="opened === game.room" @click="opened = opened === game.room ? null : game.room">
          <span class="line">
            <strong :class="verdictOf(game.result, game.seat).tone">{{
              verdictOf(game.result, game.seat).text
            }}</strong>
            <span class="muted">{{ t('common.versus') }}</span>
            <PlayerName :player="game.opponent" plain hide-rating />
          </span>
          <span class="fine">
            {{ t('common.version', { version: game.version }) }} · {{ formatDate(game.ended_at, true) }}
          </span>
          <span v-if="game.failure" class="bad wraps">{{ problemText(game.failure) }}</span>
        </button>
        <PastGame
          v-if="opened === game.room"
          :bot="pathOf(bench.bot)"
          :room="game.room"
          @locate="locate($event, game)"
        />
      </li>
    </ul>
    <p v-else-if="games" class="muted">{{ t('bots.noPastGames') }}</p>
    <button v-if="games && games.length > shown" class="button" @click="addRows(list, () => (shown += 2 * PAGE))">
      {{ t('common.more') }}
    </button>
  </section>
</template>

<style scoped>
li > button {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  width: 100%;
  padding: 8px;
  border: 0;
  background: none;
  text-align: left;
  cursor: pointer;
}

li > button:hover,
li > button[aria-expanded='true'] {
  background: var(--surface-2);
}

.line {
  display: flex;
  align-items: baseline;
  gap: 6px;
  white-space: nowrap;
}
</style>
