<!-- Enters one of the reader's bots in its ladder or withdraws it, and says where it stands. -->
<script setup lang="ts">
import { computed } from 'vue';
import { newestOf, pathOf } from '../bots/hosting';
import { t } from '../i18n';
import { call } from '../net/api';
import { useAction } from '../ui/action';
import ErrorNote from '../ui/ErrorNote.vue';
import type { HostedBot, Ladder } from '../protocol';
import { entryLink, isRated, ladderLink, numberLabel, rankedEntries } from './entries';

/** `named` puts the bot's title on the switch, where nothing beside it has that. */
const { bot, ladder } = defineProps<{ bot: HostedBot; ladder?: Ladder; named?: boolean }>();
const emit = defineEmits<{ change: [bot: HostedBot] }>();
const action = useAction();

const standing = computed(() => {
  if (!bot.ladder || !ladder) return null;
  const { version } = newestOf(bot);
  const entry = ladder.entries.find((entry) => entry.bot === bot.player.id && entry.version === version);
  if (entry?.status === 'blocked') return t('ladder.cannotPlay', { why: entry.problem });
  if (!entry || !isRated(entry)) return ladder.status === 'off' ? null : t('ladder.beingPlaced', { version });
  const ranked = rankedEntries(ladder);
  const figures = { rank: ranked.indexOf(entry) + 1, count: ranked.length, rating: numberLabel(entry.rating) };
  return t(entry.status === 'placing' ? 'ladder.standingSoFar' : 'ladder.standing', figures);
});

async function toggle(): Promise<void> {
  emit('change', await call<HostedBot>(bot.ladder ? 'DELETE' : 'PUT', `${pathOf(bot)}/ladder`));
}
</script>

<template>
  <div class="entering">
    <div class="spread row">
      <button
        role="switch"
        :aria-checked="Boolean(bot.ladder)"
        :aria-busy="action.busy"
        :aria-label="t('ladder.switchOf', { title: bot.title })"
        :disabled="ladder?.status === 'off' && !bot.ladder"
        @click="action.run(toggle)"
      >
        <span class="track" />
        <bdi class="wraps">{{ named ? bot.title : t('ladder.switch') }}</bdi>
      </button>
      <RouterLink v-if="standing" class="wraps numeric" :to="entryLink(bot.game, bot.player.id)">
        {{ standing }}
      </RouterLink>
      <span v-else-if="ladder?.status === 'off'" class="muted">{{ t('ladder.status.off') }}</span>
      <span v-else-if="named && !bot.ladder" class="muted">{{ t('ladder.notEntered') }}</span>
      <RouterLink v-else :to="ladderLink(bot.game)">{{ t('ladder.see') }}</RouterLink>
    </div>
    <ErrorNote :error="action.error" />
  </div>
</template>

<style scoped>
.row {
  row-gap: 0;
}

button {
  display: flex;
  align-items: center;
  gap: 10px;
  min-height: 40px;
  padding: 0;
  border: 0;
  background: none;
  font-weight: 500;
  text-align: left;
  cursor: pointer;
}

button:disabled,
button[aria-busy='true'] {
  cursor: default;

  .track {
    opacity: 0.5;
  }
}

.track {
  flex: none;
  width: 42px;
  padding: 3px;
  border-radius: 12px;
  background: var(--field-border);
  forced-color-adjust: none;
}

.track::before {
  display: block;
  width: 18px;
  height: 18px;
  border-radius: 50%;
  background: var(--on-fill);
  transition: translate 0.15s;
  content: '';
}

[aria-checked='true'] .track {
  background: var(--good-fill);
}

[aria-checked='true'] .track::before {
  translate: 18px;
}
</style>
