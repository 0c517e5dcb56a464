<!-- What can be done about another player, from their profile. -->
<script setup lang="ts">
import { ref } from 'vue';
import { canBeChallenged } from '../challenges/opponents';
import BlockButton from '../conduct/BlockButton.vue';
import { isBlocked, loadBlocks } from '../conduct/blocks';
import ConductDialog from '../conduct/ConductDialog.vue';
import { t } from '../i18n';
import { useLoading } from '../net/loading';
import type { Player } from '../protocol';
import { useAction } from '../ui/action';
import AppIcon from '../ui/AppIcon.vue';
import ErrorNote from '../ui/ErrorNote.vue';

defineProps<{ player: Player }>();
const [blocks, action, isReporting] = [useLoading(loadBlocks), useAction(), ref(false)];
</script>

<template>
  <div class="row">
    <RouterLink
      v-if="canBeChallenged(player) && !isBlocked(player)"
      class="button go"
      :to="{ path: '/challenge', query: { player: player.name } }"
    >
      <AppIcon name="swords" />{{ t('players.challenge') }}
    </RouterLink>
    <BlockButton :player :action />
    <button class="button" @click="isReporting = true"><AppIcon name="warning" />{{ t('conduct.report') }}</button>
    <ConductDialog v-if="isReporting" :people="[player]" @close="isReporting = false" />
  </div>
  <p v-if="isBlocked(player)" class="note callout" role="status">
    {{ t('conduct.youBlocked') }} {{ t('conduct.aboutBlocks') }}
  </p>
  <ErrorNote class="note" :error="action.error ?? blocks.error" />
</template>

<style scoped>
.button {
  gap: 6px;
  padding-inline: 10px;
}

.note {
  width: 100%;
}
</style>
