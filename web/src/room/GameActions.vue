<script setup lang="ts">
import type { RoomState } from 'boardwire';
import { computed, onScopeDispose, ref, useTemplateRef, watch } from 'vue';
import { SEATS } from '../board/position';
import { gameInfo } from '../catalogue';
import { t } from '../i18n';
import { ask, inRoom, onMessage } from '../net/client';
import type { Offer } from '../protocol';
import AppIcon from '../ui/AppIcon.vue';
import { confirmed } from '../ui/confirm';
import { useInView } from '../ui/inView';
import OffScreenNews from '../ui/OffScreenNews.vue';
import { notifyUnlessOver, useOffers } from './offers';
import { useTakebacks } from './useTakebacks';

const props = defineProps<{ room: RoomState }>();

const { theirs: theirOffer, theirsText, send } = useOffers(() => props.room);
const takebacks = useTakebacks(() => props.room);
const actions = useTemplateRef('actions');
const inView = useInView(actions);
const confirming = ref(false);
const rematchDeclined = ref(false);
const haveOffered = (offer: Offer) => props.room.offers.some((it) => it.seat === props.room.seat && it.offer === offer);
const opponentLeft = computed(() => props.room.seat != null && !props.room.connected[1 - props.room.seat]);
const justBegun = computed(() => {
  const { history, opening_rule: rule, opening_steps: steps } = props.room;
  return rule ? !steps?.length : !SEATS.every((seat) => history.some((moves) => moves[seat]));
});
/** Taraguchi-10 ends with the sixth stone. */
const hasPasses = computed(() => props.room.opening_rule === 'taraguchi10' && props.room.turn >= 6);
/** The server's rule, from docs/games.md. In doubt the button says Resign, which asks before it acts. */
const wouldAbort = computed(() => {
  const { game, history, legal_moves: legalMoves, rated, seat, to_move: toMove, tournament } = props.room;
  if (!justBegun.value || tournament || seat == null) return false;
  if (legalMoves == null) return true;
  const movesBy = (mover: number) => history.filter((moves) => moves[mover]).length;
  if (movesBy(seat) > 0 && toMove.includes(seat)) return false;
  return !rated || (gameInfo(game)?.secrets === false && movesBy(1 - seat) < 2);
});
const news = computed(() => {
  const { status, draw_declined: drawDeclined, tournament, next_room: nextRoom } = props.room;
  if (theirsText.value) return theirsText.value;
  if (status !== 'finished') return takebacks.news || (drawDeclined ? t('room.drawDeclined') : '');
  if (tournament || nextRoom) return '';
  if (haveOffered('rematch')) return t('room.rematchOffered');
  if (opponentLeft.value) return t('room.opponentLeft');
  return rematchDeclined.value ? t('room.rematchDeclined') : '';
});

function resign(): void {
  ask({ type: 'resign', room: props.room.room }).catch(notifyUnlessOver);
}

async function pass(): Promise<void> {
  const state = props.room;
  if (!(await confirmed(t('opening.confirmPass'), t('board.pass')))) return;
  await inRoom(state.room, (room) => room.pass(state)).catch(notifyUnlessOver);
}

onScopeDispose(
  onMessage((message) => {
    const mine = message.type === 'declined' && message.room === props.room.room && message.seat === props.room.seat;
    if (mine && message.offer === 'rematch') rematchDeclined.value = true;
  }),
);
watch(
  () => props.room.status,
  () => (confirming.value = false),
);
</script>

<template>
  <div ref="actions" class="actions">
    <p class="news" aria-live="polite">{{ news }}</p>
    <template v-if="theirOffer && room.seat != null">
      <button class="button go" @click="send('offer', theirOffer)">{{ t('room.accept') }}</button>
      <button class="button" @click="send('decline', theirOffer)">{{ t('room.decline') }}</button>
      <OffScreenNews v-if="!inView" class="over-chat" :target="actions"
        ><span>{{ theirsText }}</span></OffScreenNews
      >
    </template>

    <template v-if="room.status === 'finished' && room.tournament">
      <RouterLink class="wide button primary" :to="`/tournament/${room.tournament}`">
        <AppIcon name="trophy" />{{ t('room.toTournament') }}
      </RouterLink>
      <RouterLink class="wide button" :to="`/record/${room.room}`">{{ t('room.replay') }}</RouterLink>
    </template>
    <template v-else-if="room.status === 'finished'">
      <RouterLink v-if="room.next_room" class="wide button primary" :to="`/room/${room.next_room}`">{{
        t('room.toRematch')
      }}</RouterLink>
      <button v-else-if="haveOffered('rematch')" class="wide button" @click="send('decline', 'rematch')">
        {{ t('room.withdraw') }}
      </button>
      <button
        v-else-if="room.seat != null && !theirOffer"
        class="wide button primary"
        :disabled="opponentLeft"
        @click="send('offer', 'rematch')"
      >
        {{ t('room.rematch') }}
      </button>
      <RouterLink class="button" to="/pk/">{{ t('room.newGame') }}</RouterLink>
      <RouterLink class="button" :to="`/record/${room.room}`">{{ t('room.replay') }}</RouterLink>
    </template>
    <template v-else-if="room.seat != null && !theirOffer">
      <button v-if="confirming" class="button danger" @click="resign">{{ t('room.confirmResign') }}</button>
      <button
        v-else
        class="button"
        :disabled="haveOffered('draw') || justBegun || room.draw_declined"
        @click="send('offer', 'draw')"
      >
        <AppIcon name="draw" />{{ t(haveOffered('draw') ? 'room.drawOffered' : 'room.offerDraw') }}
      </button>
      <button v-if="wouldAbort" class="button" @click="resign"><AppIcon name="close" />{{ t('room.abort') }}</button>
      <button v-else class="button" @click="confirming = !confirming">
        <AppIcon v-if="!confirming" name="flag" />{{ t(confirming ? 'common.cancel' : 'room.resign') }}
      </button>
      <button
        v-if="takebacks.areAllowed"
        class="button small"
        :class="{ wide: !hasPasses }"
        :disabled="!takebacks.hasMove || haveOffered('takeback')"
        @click="send('offer', 'takeback')"
      >
        <AppIcon name="undo" />{{ t(haveOffered('takeback') ? 'room.takebackAsked' : 'room.takeBack') }}
      </button>
      <button
        v-if="hasPasses"
        class="button small"
        :class="{ wide: !takebacks.areAllowed }"
        :disabled="!room.my_turn"
        @click="pass"
      >
        {{ t('board.pass') }}
      </button>
    </template>
  </div>
</template>

<style scoped>
.actions {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 8px;
}

.button {
  gap: 6px;
  padding-inline: 6px;
  white-space: nowrap;
}

.news,
.wide {
  grid-column: 1 / -1;
}

.news {
  color: var(--accent);
  font-weight: 500;
  text-align: center;
  overflow-wrap: anywhere;
}

.actions .over-chat {
  z-index: 10;
  width: 100%;
  padding-inline: 12px;
}

.news:empty {
  position: absolute;
}
</style>
