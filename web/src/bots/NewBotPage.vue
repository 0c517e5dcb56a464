<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import AccountNeeded from '../account/AccountNeeded.vue';
import { DEFAULT_GAME, isGameId } from '../games';
import { t } from '../i18n';
import GamePicker from '../lobby/GamePicker.vue';
import { account } from '../net/identity';
import { useLoading } from '../net/loading';
import { failedWith } from '../net/requestError';
import { useTitle } from '../title';
import { useAction } from '../ui/action';
import ChoiceChips from '../ui/ChoiceChips.vue';
import ErrorNote from '../ui/ErrorNote.vue';
import LoadState from '../ui/LoadState.vue';
import type { BotCode, Hosting, Language, NewBot } from '../protocol';
import AboutFields from './AboutFields.vue';
import { infoOf, languageName, loadHosting, problemOf, sendCode } from './hosting';
import HostingNotes from './HostingNotes.vue';
import ModuleHelp from './ModuleHelp.vue';
import ProblemNote from './ProblemNote.vue';
import { readCode } from './upload';
import UploadButton from './UploadButton.vue';

const [route, router, action] = [useRoute(), useRouter(), useAction()];
const game = ref(isGameId(route.query.game) ? route.query.game : DEFAULT_GAME);
const [title, description] = [ref(''), ref('')];
const language = ref<Language>('javascript');
const upload = shallowRef<(BotCode & { name: string }) | null>(null);
const file = computed(() => (upload.value?.language === language.value ? upload.value : null));

const hosting = useLoading(() => loadHosting());
const offered = computed(() => hosting.data?.languages.filter((it) => !it.unavailable).map((it) => it.language) ?? []);

async function choose(chosen: File, offer: Hosting): Promise<void> {
  upload.value = { ...(await readCode(chosen, offer)), name: chosen.name };
  language.value = upload.value.language;
  title.value ||= chosen.name.replace(/\.\w+$/, '').slice(0, 32);
}

async function create(): Promise<void> {
  if (language.value === 'wasm' && !file.value) throw t('bots.needsModule');
  const code = file.value?.code ?? infoOf(await loadHosting(game.value), language.value)?.starter ?? '';
  const about = { game: game.value, title: title.value, description: description.value };
  const body: NewBot = { ...about, language: language.value, code };
  await router.replace(`/user/mybots/${(await sendCode('bots', body)).player.id}`);
}

useTitle(() => t('bots.new'));
</script>

<template>
  <div class="page medium">
    <h1>{{ t('bots.new') }}</h1>
    <AccountNeeded v-if="!account" class="card padded" :why="t('bots.needsAccount')" />
    <LoadState v-else-if="!hosting.data" :loading="hosting" />
    <HostingNotes v-else-if="!hosting.data.enabled" :hosting="hosting.data" />
    <form v-else class="card padded stack" @submit.prevent="action.run(create)">
      <GamePicker v-model="game" />
      <AboutFields v-model:title="title" v-model:description="description" />
      <ChoiceChips v-model="language" :legend="t('bots.language')" :choices="offered" :label="languageName" />
      <HostingNotes :hosting="hosting.data" />
      <ModuleHelp v-if="language === 'wasm'" :hosting="hosting.data" />
      <div class="row">
        <UploadButton @choose="action.run(() => choose($event, hosting.data!))" />
        <strong v-if="file" class="wraps">{{ file.name }}</strong>
        <span v-else-if="language !== 'wasm'" class="muted">{{ t('bots.orStarter') }}</span>
      </div>
      <ProblemNote v-if="failedWith(action.error, 'bad_code')" :problem="problemOf(action.error)" />
      <ErrorNote v-else :error="action.error" />
      <button class="button go" :aria-busy="action.busy">{{ t('bots.create') }}</button>
    </form>
  </div>
</template>
