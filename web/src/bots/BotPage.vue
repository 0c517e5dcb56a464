<script setup lang="ts">
import { computed } from 'vue';
import AccountNeeded from '../account/AccountNeeded.vue';
import { t } from '../i18n';
import { account } from '../net/identity';
import { useLoading } from '../net/loading';
import { failedWith } from '../net/requestError';
import NotFoundPage from '../shell/NotFoundPage.vue';
import { useTitle } from '../title';
import LoadState from '../ui/LoadState.vue';
import BotWorkbench from './BotWorkbench.vue';
import { openWorkbench } from './workbench';

const { id } = defineProps<{ id: string }>();

const accountId = computed(() => account.value?.id);
const bench = useLoading(async () => (accountId.value ? openWorkbench(id) : null));
useTitle(() => bench.data?.bot.title ?? t('shell.myBots'));
</script>

<template>
  <div v-if="!account" class="page narrow">
    <h1>{{ t('shell.myBots') }}</h1>
    <AccountNeeded class="card padded" :why="t('bots.needsAccount')" />
  </div>
  <NotFoundPage v-else-if="failedWith(bench.error, 'not_found')" :detail="t('bots.noSuchBot')" />
  <BotWorkbench v-else-if="bench.data" :bench="bench.data" />
  <LoadState v-else :loading="bench" />
</template>
