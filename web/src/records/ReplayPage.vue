<script setup lang="ts">
import { computed } from 'vue';
import { SEATS } from '../board/position';
import FileDrop from '../files/FileDrop.vue';
import { formatDate, t } from '../i18n';
import { call, get } from '../net/api';
import { session } from '../net/identity';
import { useLoading } from '../net/loading';
import { failedWith } from '../net/requestError';
import NotFoundPage from '../shell/NotFoundPage.vue';
import LoadState from '../ui/LoadState.vue';
import type { GameRecord } from '../protocol';
import { playerName, termsLabel } from '../labels';
import RecordDownloads from './RecordDownloads.vue';
import RecordPlayer from './RecordPlayer.vue';
import ReplayTable from './ReplayTable.vue';

const { id } = defineProps<{ id: string }>();

const path = computed(() => `records/${encodeURIComponent(id)}`);
const record = useLoading(() => get<GameRecord>(path.value));
const names = computed(() => SEATS.map((seat) => record.data?.players[seat]).map((it) => (it ? playerName(it) : '')));
const ownSeat = computed(() =>
  SEATS.find((seat) => record.data?.players[seat]?.id === (session.value?.player.id ?? '')),
);
</script>

<template>
  <div>
    <NotFoundPage v-if="failedWith(record.error, 'no_such_room')" :detail="t('records.noSuchRecord')" />
    <ReplayTable
      v-else-if="record.data"
      :replay="record.data"
      :names
      :own-seat
      :subtitle="termsLabel(record.data)"
      :ask-for-review="(signal) => call('GET', `${path}/review`, undefined, signal)"
    >
      <template #detail>
        <time :datetime="record.data.ended_at">{{ formatDate(record.data.ended_at, true) }}</time>
      </template>
      <template #player="{ seat }"><RecordPlayer :record="record.data" :seat /></template>
      <RecordDownloads :room="record.data.room" :game="record.data.game" />
    </ReplayTable>
    <LoadState v-else :loading="record" />
    <FileDrop />
  </div>
</template>
