<script setup lang="ts">
import { t } from '../i18n';
import { profileOf } from '../players/links';
import type { Player } from '../protocol';
import { playerName } from '../labels';

/** `plain` is for a name inside another link. */
defineProps<{ player: Player; plain?: boolean; hideRating?: boolean; hideVersion?: boolean }>();
</script>

<template>
  <span class="player" :title="player.owner ? player.name : undefined">
    <bdi v-if="plain || player.guest" class="name">{{ playerName(player) }}</bdi>
    <RouterLink v-else class="name" :to="profileOf(player)">
      <bdi>{{ playerName(player) }}</bdi>
    </RouterLink>
    <span v-if="player.bot" class="tag">{{ t('common.bot') }}</span>
    <span v-if="player.version && !hideVersion" class="tag" :title="t('common.version', { version: player.version })">
      v{{ player.version }}
    </span>
    <span v-if="player.guest" class="tag">{{ t('common.guest') }}</span>
    <span v-if="player.rating != null && !hideRating" class="rating muted numeric">{{ player.rating }}</span>
  </span>
</template>

<style scoped>
.player {
  display: inline-flex;
  align-items: baseline;
  gap: 6px;
  min-width: 0;
  max-width: 100%;
}

.name {
  overflow: hidden;
  color: inherit;
  font-weight: 600;
  text-decoration: none;
  text-overflow: ellipsis;
  white-space: nowrap;
}

a.name:hover {
  color: var(--accent);
}

.rating {
  font-size: 0.9em;
}
</style>
