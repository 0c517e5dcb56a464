<script setup lang="ts">
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import { t } from '../i18n';
import { call } from '../net/api';
import { useAction } from '../ui/action';
import { confirmed } from '../ui/confirm';
import ErrorNote from '../ui/ErrorNote.vue';
import type { HostedBot } from '../protocol';
import AboutFields from './AboutFields.vue';
import { draftOf } from './drafts';
import { pathOf } from './hosting';
import type { Workbench } from './workbench';

const { bench } = defineProps<{ bench: Workbench }>();
const [router, action] = [useRouter(), useAction()];
const [title, description] = [ref(bench.bot.title), ref(bench.bot.description)];
const changed = computed(() => title.value !== bench.bot.title || description.value !== bench.bot.description);

async function save(): Promise<void> {
  const bot = await call<HostedBot>('PATCH', pathOf(bench.bot), { title: title.value, description: description.value });
  bench.update(bot);
  [title.value, description.value] = [bot.title, bot.description];
}

async function remove(): Promise<void> {
  if (!(await confirmed(t('bots.confirmDelete', { title: bench.bot.title }), t('bots.deleteForGood')))) return;
  await call('DELETE', pathOf(bench.bot));
  draftOf(bench.bot.player.id).value = null;
  await router.replace('/user/mybots/');
}
</script>

<template>
  <form class="card padded stack" @submit.prevent="action.run(save)">
    <h2>{{ t('bots.details') }}</h2>
    <AboutFields v-model:title="title" v-model:description="description" />
    <ErrorNote :error="action.error" />
    <div class="spread row">
      <button class="button" :disabled="!changed">{{ t('bots.saveDetails') }}</button>
      <button class="button" type="button" @click="action.run(remove)">{{ t('bots.delete') }}</button>
    </div>
  </form>
</template>
