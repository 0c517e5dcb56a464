<script setup lang="ts">
import { onMounted, useTemplateRef } from 'vue';
import GameIcon from '../board/GameIcon.vue';
import { t } from '../i18n';
import { useNow } from '../ui/now';
import type { Level, Ticket } from '../protocol';
import { gameName, termsLabel } from '../labels';
import BotButtons from './BotButtons.vue';

defineProps<{ ticket: Ticket }>();
defineEmits<{ cancel: []; bot: [level: Level] }>();

const now = useNow(1000);
const since = now.value;

// The button that had the focus is gone, and on a phone this card may be out of view.
const heading = useTemplateRef('heading');
onMounted(() => {
  heading.value?.focus();
  scrollTo(0, 0);
});
</script>

<template>
  <section class="seeking card padded stack">
    <div class="picture"><GameIcon :game="ticket.game" /></div>
    <h2 ref="heading" tabindex="-1">{{ t('lobby.seeking') }}</h2>
    <p class="wraps">{{ gameName(ticket.game) }} · {{ termsLabel(ticket) }}</p>
    <p v-if="ticket.opening_rule" class="rule fine">{{ t(`opening.about.${ticket.opening_rule}`) }}</p>
    <p class="muted numeric">{{ t('lobby.waited', { seconds: Math.round((now - since) / 1000) }) }}</p>
    <button class="button" @click="$emit('cancel')">{{ t('common.cancel') }}</button>
    <BotButtons class="bots" :game="ticket.game" :legend="t('lobby.botInstead')" @choose="$emit('bot', $event)" />
  </section>
</template>

<style scoped>
.seeking.card {
  justify-items: center;
  gap: 10px;
  padding-block: 44px 32px;
  text-align: center;
}

.picture {
  width: 96px;
  margin-bottom: 18px;
  border-radius: 12px;
  animation: ripple 1.8s ease-out infinite;
}

h2 {
  outline: none;
  font-size: 1.4rem;
  font-weight: 500;
}

.rule {
  max-width: 400px;
}

.bots {
  width: min(100%, 400px);
  margin-top: 24px;
}

@keyframes ripple {
  from {
    box-shadow: 0 0 0 0 var(--accent);
  }

  to {
    box-shadow: 0 0 0 24px transparent;
  }
}
</style>
