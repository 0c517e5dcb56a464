<script setup lang="ts">
import { nextTick, onMounted, ref, useTemplateRef } from 'vue';
import { t } from '../i18n';
import { playerName } from '../labels';
import { failedWith } from '../net/requestError';
import type { NewReport, Player } from '../protocol';
import { useAction } from '../ui/action';
import ErrorNote from '../ui/ErrorNote.vue';
import BlockButton from './BlockButton.vue';
import { callAsPlayer } from './blocks';

const REASON_CHARS = 500;

const { player, room } = defineProps<{ player: Player; room?: string }>();
defineEmits<{ close: [] }>();

const action = useAction();
const [reason, isSent] = [ref(''), ref(false)];
const [field, thanks] = [useTemplateRef('field'), useTemplateRef('thanks')];

async function send(): Promise<void> {
  const report: NewReport = { player: player.id, room, reason: reason.value.replace(/\s+/g, ' ').trim() };
  if (!report.reason) throw t('conduct.needsReason');
  await callAsPlayer('POST', 'reports', report).catch((error: unknown) => {
    throw failedWith(error, 'limit_reached') ? t('conduct.tooManyReports') : error;
  });
  isSent.value = true;
  await nextTick();
  thanks.value?.focus();
}

onMounted(() => field.value?.focus());
</script>

<template>
  <form class="stack" @submit.prevent="action.run(send)">
    <p v-if="isSent" ref="thanks" class="good wraps" tabindex="-1">
      {{ t('conduct.sent', { name: playerName(player) }) }}
    </p>
    <template v-else>
      <label class="field">
        {{ t('conduct.reason') }}
        <textarea ref="field" v-model="reason" class="input" rows="4" :maxlength="REASON_CHARS" required />
      </label>
      <p class="muted">{{ t('conduct.aboutReports') }}</p>
      <p class="callout">{{ t(room ? 'conduct.chatIsKept' : 'conduct.noChatIsKept') }}</p>
    </template>
    <ErrorNote :error="action.error" />
    <div class="row">
      <BlockButton v-if="isSent" :player :action />
      <button class="button" type="button" @click="$emit('close')">
        {{ t(isSent ? 'common.close' : 'common.cancel') }}
      </button>
      <button v-if="!isSent" class="button danger" :aria-busy="action.busy">{{ t('conduct.send') }}</button>
    </div>
  </form>
</template>

<style scoped>
textarea {
  resize: vertical;
}

.good {
  outline: none;
}

.row {
  justify-content: end;
}
</style>
