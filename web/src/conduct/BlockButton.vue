<script setup lang="ts">
import { t } from '../i18n';
import { playerName } from '../labels';
import type { Player } from '../protocol';
import type { Action } from '../ui/action';
import AppIcon from '../ui/AppIcon.vue';
import { isBlocked, setBlocked } from './blocks';

/** `action` is the caller's, which shows its error. */
defineProps<{ player: Player; action: Action }>();
</script>

<template>
  <button
    class="button"
    type="button"
    :aria-label="t(isBlocked(player) ? 'conduct.unblockName' : 'conduct.blockName', { name: playerName(player) })"
    @click="action.run(() => setBlocked(player, !isBlocked(player)))"
  >
    <AppIcon name="block" />{{ t(isBlocked(player) ? 'conduct.unblock' : 'conduct.block') }}
  </button>
</template>
