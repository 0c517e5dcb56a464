<script setup lang="ts">
import { onScopeDispose, ref, shallowRef } from 'vue';
import { useRoute } from 'vue-router';
import { levelsOf } from '../catalogue';
import { t } from '../i18n';
import { call } from '../net/api';
import { useAction } from '../ui/action';
import AppIcon from '../ui/AppIcon.vue';
import ErrorNote from '../ui/ErrorNote.vue';
import type { BotCode, Level, Seat, Trial, TryBot } from '../protocol';
import { sideName } from '../labels';
import { pathOf } from './hosting';
import LoggedGame from './LoggedGame.vue';
import { type FailedCode, isSame, type Workbench } from './workbench';

const CPU_MS = [1000, 300, 100, 30, 10];

const { bench } = defineProps<{ bench: Workbench }>();
const emit = defineEmits<{ start: []; locate: [failed: FailedCode] }>();

const action = useAction();
// A tournament's page links here with its limit.
const linkedMs = Number(useRoute().query.cpu_ms) || bench.hosting.cpu_ms;
const cpuChoices = [...new Set([...CPU_MS, linkedMs])].sort((one, other) => other - one);
const [level, seat, cpuMs] = [ref<Level>('easy'), ref<Seat | null>(null), ref(linkedMs)];
const tried = shallowRef<{ trial: Trial; code: BotCode } | null>(null);
let running = new AbortController();

async function play(): Promise<void> {
  emit('start');
  const code = bench.current;
  const body: TryBot = {
    level: level.value,
    seat: seat.value,
    cpu_ms: cpuMs.value,
    draft: bench.unsaved ? code : null,
  };
  const { signal } = (running = new AbortController());
  try {
    const trial = await bench.compiling(call<Trial>('POST', `${pathOf(bench.bot)}/try`, body, signal));
    tried.value = trial && { trial, code };
    if (trial && isSame(code, bench.current)) bench.report(trial.log.failure);
    if (!trial && bench.problem) emit('locate', { problem: bench.problem, code });
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

const start = () => action.run(play);
const stop = () => running.abort();
onScopeDispose(stop);
defineExpose({ start });
</script>

<template>
  <section class="card padded stack">
    <h2>{{ t('bots.tryHeading') }}</h2>
    <div class="choices">
      <label class="field">
        {{ t('bots.opponent') }}
        <select v-model="level" class="input">
          <option v-for="choice in levelsOf(bench.bot.game)" :key="choice" :value="choice">
            {{ t(`lobby.levels.${choice}`) }}
          </option>
        </select>
      </label>
      <label class="field">
        {{ t('bots.side') }}
        <select v-model="seat" class="input">
          <option :value="null">{{ t('lobby.seats.random') }}</option>
          <option v-for="choice in [0, 1] as const" :key="choice" :value="choice">
            {{ sideName(bench.bot.game, choice) }}
          </option>
        </select>
      </label>
      <label class="field">
        {{ t('bots.cpu') }}
        <select v-model="cpuMs" class="input">
          <option v-for="ms in cpuChoices" :key="ms" :value="ms">{{ t('bots.ms', { ms }) }}</option>
        </select>
      </label>
      <button class="button" :class="{ go: !action.busy }" @click="action.busy ? stop() : start()">
        <AppIcon :name="action.busy ? 'close' : 'play'" />{{ t(action.busy ? 'bots.stop' : 'bots.try') }}
      </button>
    </div>
    <ErrorNote :error="action.error" />
    <p v-if="action.busy" class="callout" role="status">{{ t('bots.trying') }}</p>
    <LoggedGame
      v-else-if="tried"
      :replay="tried.trial"
      :log="tried.trial.log"
      @locate="emit('locate', { problem: $event, code: tried.code, version: tried.trial.log.version })"
    />
    <p v-else class="muted">{{ t('bots.tryAbout') }}</p>
  </section>
</template>

<style scoped>
.choices {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(105px, 1fr));
  align-items: end;
  gap: 8px;
}

.field {
  font-size: 0.85rem;
}
</style>
