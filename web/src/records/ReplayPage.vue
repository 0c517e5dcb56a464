<script setup lang="ts">
import { t } from '../i18n';
import { get } from '../net/api';
import { useLoading } from '../net/loading';
import { refusedWith } from '../net/refused';
import NotFoundPage from '../shell/NotFoundPage.vue';
import LoadState from '../ui/LoadState.vue';
import type { GameRecord } from '../wire';
import ReplayTable from './ReplayTable.vue';

const { id } = defineProps<{ id: string }>();

const record = useLoading(() => get<GameRecord>(`records/${encodeURIComponent(id)}`));
</script>

<template>
  <NotFoundPage v-if="refusedWith(record.error, 'no_such_room')" :detail="t('records.noSuchRecord')" />
  <ReplayTable v-else-if="record.data" :record="record.data" />
  <LoadState v-else :loading="record" />
</template>
