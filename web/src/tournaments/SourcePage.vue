<!-- An entered bot's code, for the organiser of a tournament that shares it. -->
<script setup lang="ts">
import { computed } from 'vue';
import AccountNeeded from '../account/AccountNeeded.vue';
import CodeEditor from '../editor/CodeEditor.vue';
import { downloadCode } from '../editor/download';
import { t } from '../i18n';
import { get } from '../net/api';
import { account } from '../net/identity';
import { useLoading } from '../net/loading';
import { useTitle } from '../title';
import AppIcon from '../ui/AppIcon.vue';
import LoadState from '../ui/LoadState.vue';
import type { BotCode, Tournament } from '../protocol';

const { id, player } = defineProps<{ id: string; player: string }>();

const path = `tournaments/${encodeURIComponent(id)}`;
const accountId = computed(() => account.value?.id);
const tournament = useLoading(() => get<Tournament>(path));
const source = useLoading(async () =>
  accountId.value ? get<BotCode>(`${path}/entrants/${encodeURIComponent(player)}/code`) : null,
);
const name = computed(() => tournament.data?.standings.find((it) => it.player.id === player)?.player.name);
const heading = computed(() =>
  name.value ? t('tournaments.sourceOf', { name: name.value }) : t('tournaments.source'),
);
useTitle(() => heading.value);
</script>

<template>
  <div class="page">
    <RouterLink :to="`/tournament/${id}`">{{ t('room.toTournament') }}</RouterLink>
    <div class="spread row">
      <h1 class="wraps">{{ heading }}</h1>
      <button v-if="source.data" class="button" @click="downloadCode(name ?? player, source.data)">
        <AppIcon name="download" />{{ t('records.download') }}
      </button>
    </div>
    <AccountNeeded v-if="!account" class="card padded" :why="t('tournaments.sourceNeedsAccount')" />
    <LoadState v-else-if="!source.data" :loading="source" />
    <p v-else-if="source.data.language === 'wasm'" class="card empty">{{ t('tournaments.isModule') }}</p>
    <CodeEditor
      v-else
      class="card"
      :model-value="source.data.code"
      :language="source.data.language"
      :label="heading"
      read-only
    />
  </div>
</template>
