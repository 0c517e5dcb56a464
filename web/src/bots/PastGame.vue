<script setup lang="ts">
import { t } from '../i18n';
import { get } from '../net/api';
import { useLoading } from '../net/loading';
import LoadState from '../ui/LoadState.vue';
import type { BotFailure, BotLog, GameRecord } from '../protocol';
import LoggedGame from './LoggedGame.vue';

/** `bot` is its path in the API. */
const { bot, room } = defineProps<{ bot: string; room: string }>();
defineEmits<{ locate: [failure: BotFailure] }>();

const game = useLoading(() => Promise.all([get<GameRecord>(`records/${room}`), get<BotLog>(`${bot}/logs/${room}`)]));
</script>

<template>
  <div class="past stack">
    <LoadState :loading="game" />
    <template v-if="game.data">
      <LoggedGame :replay="game.data[0]" :log="game.data[1]" @locate="$emit('locate', $event)" />
      <RouterLink :to="`/record/${room}`">{{ t('bots.toRecord') }}</RouterLink>
    </template>
  </div>
</template>

<style scoped>
.past {
  padding-block: 12px;
}
</style>
