<!-- Blocks or reports any of a room's people. Without a room, it reports its one player. -->
<script setup lang="ts">
import type { RoomState } from 'boardwire';
import { onMounted, shallowRef, useId, useTemplateRef } from 'vue';
import { t } from '../i18n';
import { playerName } from '../labels';
import { useLoading } from '../net/loading';
import type { Player } from '../protocol';
import { useAction } from '../ui/action';
import AppIcon from '../ui/AppIcon.vue';
import ErrorNote from '../ui/ErrorNote.vue';
import PlayerName from '../ui/PlayerName.vue';
import BlockButton from './BlockButton.vue';
import { loadBlocks } from './blocks';
import ReportForm from './ReportForm.vue';
import './texts';

const { people, room } = defineProps<{ people: Player[]; room?: RoomState }>();
defineEmits<{ close: [] }>();

const [dialog, headingId, action] = [useTemplateRef('dialog'), useId(), useAction()];
const blocks = useLoading(loadBlocks);
const reported = shallowRef(room ? undefined : people[0]);

/** Tells apart guests who have the same name. */
const lastLineOf = ({ id }: Player) => room?.chat.findLast(({ from }) => from.id === id)?.text;

onMounted(() => dialog.value?.showModal());
</script>

<template>
  <dialog ref="dialog" class="card padded" :aria-labelledby="headingId" @close="$emit('close')">
    <div class="stack">
      <h2 :id="headingId" class="wraps">
        {{ reported ? t('conduct.reportName', { name: playerName(reported) }) : t('room.blockOrReport') }}
      </h2>
      <ReportForm v-if="reported" :player="reported" :room="room?.room" @close="dialog?.close()" />
      <template v-else>
        <ul class="ruled">
          <li v-for="player in people" :key="player.id" class="row">
            <div class="who">
              <PlayerName :player plain hide-rating />
              <bdi class="line fine">{{ lastLineOf(player) }}</bdi>
            </div>
            <div class="row">
              <BlockButton class="small" :player :action />
              <button
                class="button small"
                :aria-label="t('conduct.reportName', { name: playerName(player) })"
                @click="reported = player"
              >
                <AppIcon name="warning" />{{ t('conduct.report') }}
              </button>
            </div>
          </li>
        </ul>
        <ErrorNote :error="action.error ?? blocks.error" />
        <p class="muted">{{ t('conduct.aboutBlocks') }}</p>
        <button class="button" autofocus @click="dialog?.close()">{{ t('common.close') }}</button>
      </template>
    </div>
  </dialog>
</template>

<style scoped>
h2 {
  font-size: 1.15rem;
}

li {
  padding: 8px 0;
}

.who {
  flex: 1 1 150px;
  min-width: 0;
}

.line {
  display: block;
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
</style>
