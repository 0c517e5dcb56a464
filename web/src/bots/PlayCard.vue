<script setup lang="ts">
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import { isRealTime } from '../games';
import { t } from '../i18n';
import { presetClocks } from '../lobby/clocks';
import { call } from '../net/api';
import { ask } from '../net/client';
import { useAction } from '../ui/action';
import AppIcon from '../ui/AppIcon.vue';
import ChoiceChips from '../ui/ChoiceChips.vue';
import ErrorNote from '../ui/ErrorNote.vue';
import type { HostedBot, QueueBot } from '../protocol';
import { clockLabel, termsLabel } from '../labels';
import { newestOf, pathOf } from './hosting';
import type { Workbench } from './workbench';

const { bench } = defineProps<{ bench: Workbench }>();
const [router, action] = [useRouter(), useAction()];

const clocks = computed(() => presetClocks(bench.bot.game).filter((clock) => !isRealTime(clock)));
const [chosen, rated] = [ref(0), ref(true)];
const clock = computed(() => clocks.value[chosen.value]);

async function play(): Promise<void> {
  const { game, player } = bench.bot;
  const answer = await ask({ type: 'create', game, clock: clock.value, opponent: { bot: player.id } });
  if (answer.type === 'state') await router.push(`/room/${answer.room}`);
}

async function toggleQueue(): Promise<void> {
  const path = `${pathOf(bench.bot)}/queue`;
  const terms: QueueBot = { clock: clock.value, rated: rated.value };
  bench.update(await (bench.bot.queue ? call<HostedBot>('DELETE', path) : call<HostedBot>('PUT', path, terms)));
}
</script>

<template>
  <section class="card padded stack">
    <h2>{{ t('bots.playHeading') }}</h2>
    <p class="muted">{{ t('bots.playAbout') }}</p>
    <ChoiceChips
      v-model="chosen"
      :legend="t('lobby.clock')"
      :choices="[...clocks.keys()]"
      :label="(index) => clockLabel(clocks[index]!)"
    />
    <div class="row">
      <button class="button" @click="action.run(play)"><AppIcon name="person" />{{ t('bots.playIt') }}</button>
      <button class="button" @click="action.run(toggleQueue)">
        <AppIcon :name="bench.bot.queue ? 'close' : 'search'" />{{ t(bench.bot.queue ? 'bots.unqueue' : 'bots.queue') }}
      </button>
      <label v-if="!bench.bot.queue" class="check">
        <input v-model="rated" type="checkbox" />{{ t('bots.ratedInQueue') }}
      </label>
    </div>
    <p v-if="bench.unsaved" class="fine">{{ t('bots.savedPlays', { version: newestOf(bench.bot).version }) }}</p>
    <p v-if="bench.bot.queue" class="callout" role="status">
      <strong>{{ t('bots.queued') }}</strong> · {{ termsLabel(bench.bot.queue) }} ·
      {{ t('bots.botGamesLeft', bench.bot.queue.bot_games_left) }}
    </p>
    <div v-if="bench.bot.rooms.length" class="row">
      <span class="tag live">{{ t('bots.playing') }}</span>
      <RouterLink v-for="room in bench.bot.rooms" :key="room" class="button small" :to="`/room/${room}`">
        {{ t('lobby.watch') }}
      </RouterLink>
    </div>
    <ErrorNote :error="action.error" />
  </section>
</template>
