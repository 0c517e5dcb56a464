<script setup lang="ts">
import { t } from '../i18n';
import { useLoading } from '../net/loading';
import { useAction } from '../ui/action';
import ErrorNote from '../ui/ErrorNote.vue';
import LoadState from '../ui/LoadState.vue';
import PlayerName from '../ui/PlayerName.vue';
import BlockButton from './BlockButton.vue';
import { loadBlocks } from './blocks';
import './texts';

// Someone who is unblocked stays in this list, so that the focus stays too and a slip can be undone.
const listed = useLoading(loadBlocks);
const action = useAction();
</script>

<template>
  <section class="card padded stack">
    <h2>{{ t('conduct.blocked') }}</h2>
    <p class="muted">{{ t('conduct.aboutBlocks') }}</p>
    <LoadState :loading="listed" />
    <ul v-if="listed.data?.length" class="ruled">
      <li v-for="player in listed.data" :key="player.id">
        <PlayerName :player />
        <BlockButton class="small" :player :action />
      </li>
    </ul>
    <p v-else-if="listed.data">{{ t('conduct.noOneBlocked') }}</p>
    <ErrorNote :error="action.error" />
  </section>
</template>

<style scoped>
li {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: center;
  gap: 8px;
  padding: 6px 0;
}
</style>
