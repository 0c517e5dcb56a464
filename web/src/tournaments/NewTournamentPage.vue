<script setup lang="ts">
import { computed, reactive, ref } from 'vue';
import { useRouter } from 'vue-router';
import AccountNeeded from '../account/AccountNeeded.vue';
import { suitedRule } from '../catalogue';
import { DEFAULT_GAME, familyOf, isRealTime } from '../games';
import { t } from '../i18n';
import ClockPicker from '../lobby/ClockPicker.vue';
import { chosenClock, firstClockChoice } from '../lobby/clocks';
import GamePicker from '../lobby/GamePicker.vue';
import { call } from '../net/api';
import { account } from '../net/identity';
import RulePicker from '../opening/RulePicker.vue';
import { useTitle } from '../title';
import { useAction } from '../ui/action';
import ChoiceChips from '../ui/ChoiceChips.vue';
import ErrorNote from '../ui/ErrorNote.vue';
import type { NewTournament, OpeningRule, Tournament, TournamentFormat } from '../protocol';
import LengthEstimate from './LengthEstimate.vue';
import NumberField from './NumberField.vue';

const FORMATS: TournamentFormat[] = ['round_robin', 'double_round_robin', 'swiss'];
const AUDIENCES = ['public', 'invited'] as const;

const [router, action] = [useRouter(), useAction()];
const title = ref('');
const form = reactive({
  game: DEFAULT_GAME,
  ...firstClockChoice,
  format: 'round_robin' as TournamentFormat,
  audience: 'public' as (typeof AUDIENCES)[number],
  rounds: '' as number | '',
  entries: 1 as number | '',
  cpuMs: 100 as number | '',
  openingRule: null as OpeningRule | null,
  openings: false,
  shareSource: false,
  rated: false,
});
const openingRule = computed(() => suitedRule(form.game, form.openingRule));
const mayHaveOpenings = computed(() => familyOf(form.game) === 'gomoku' && !openingRule.value);

/** Without the title, so that typing it asks for no new estimate. */
const terms = computed<NewTournament>(() => ({
  title: '',
  game: form.game,
  clock: chosenClock(form),
  format: form.format,
  rounds: (form.format === 'swiss' && form.rounds) || null,
  public: form.audience === 'public',
  entries_per_owner: form.entries || null,
  cpu_ms: form.cpuMs || null,
  opening_rule: openingRule.value,
  openings: form.openings && mayHaveOpenings.value,
  share_source: form.shareSource,
  rated: form.rated,
}));

async function create(): Promise<void> {
  const { id } = await call<Tournament>('POST', 'tournaments', { ...terms.value, title: title.value });
  await router.replace(`/tournament/${id}`);
}

useTitle(() => t('tournaments.new'));
</script>

<template>
  <div class="page medium">
    <h1>{{ t('tournaments.new') }}</h1>
    <AccountNeeded v-if="!account" class="card padded" :why="t('tournaments.createNeedsAccount')" />
    <form v-else class="card padded stack" @submit.prevent="action.run(create)">
      <label class="field">
        {{ t('tournaments.title') }}
        <input v-model.trim="title" class="input" maxlength="80" required />
      </label>
      <GamePicker v-model="form.game" />
      <ClockPicker
        v-model:preset="form.clock"
        v-model:minutes="form.minutes"
        v-model:increment-seconds="form.incrementSeconds"
        :game="form.game"
      />
      <p v-if="isRealTime(chosenClock(form))" class="callout">{{ t('tournaments.noBotsInRealTime') }}</p>
      <RulePicker v-model="form.openingRule" :game="form.game" />
      <div>
        <ChoiceChips
          v-model="form.format"
          :legend="t('tournaments.format')"
          :choices="FORMATS"
          :label="(format) => t(`tournaments.formats.${format}`)"
        />
        <p class="about muted">{{ t(`tournaments.aboutFormat.${form.format}`) }}</p>
      </div>
      <ChoiceChips
        v-model="form.audience"
        :legend="t('tournaments.audience')"
        :choices="AUDIENCES"
        :label="(audience) => t(`tournaments.audiences.${audience}`)"
      />
      <div class="numbers">
        <NumberField
          v-if="form.format === 'swiss'"
          v-model="form.rounds"
          :label="t('tournaments.rounds')"
          :hint="t('tournaments.roundsHint')"
          :min="1"
          :max="20"
          optional
        />
        <NumberField
          v-model="form.entries"
          :label="t('tournaments.entriesPerOwner')"
          :hint="t('tournaments.entriesHint')"
          :min="1"
          :max="11"
        />
        <NumberField
          v-model="form.cpuMs"
          :label="t('tournaments.cpuMs')"
          :hint="t('tournaments.cpuHint')"
          :min="10"
          :max="1000"
        />
      </div>
      <div class="checks">
        <label v-if="mayHaveOpenings" class="check">
          <input v-model="form.openings" type="checkbox" />{{ t('tournaments.openings') }}
        </label>
        <label class="check">
          <input v-model="form.shareSource" type="checkbox" />{{ t('tournaments.shareSource') }}
        </label>
        <label class="check"><input v-model="form.rated" type="checkbox" />{{ t('common.rated') }}</label>
      </div>
      <LengthEstimate :terms />
      <ErrorNote :error="action.error" />
      <button class="button go" :aria-busy="action.busy">{{ t('tournaments.create') }}</button>
    </form>
  </div>
</template>

<style scoped>
form {
  gap: 20px;
}

.about {
  margin-top: 8px;
}

.numbers {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
  gap: 12px;
}

.checks {
  display: grid;
  gap: 4px;
}
</style>
