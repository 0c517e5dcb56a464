<script setup lang="ts">
import type { RoomState } from 'boardwire';
import { computed } from 'vue';
import SeatMark from '../board/SeatMark.vue';
import { isRealTime } from '../games';
import { t } from '../i18n';
import PlayerName from '../ui/PlayerName.vue';
import RatingDelta from '../ui/RatingDelta.vue';
import type { Seat } from '../protocol';
import { playerName } from '../labels';
import ClockFace from './ClockFace.vue';
import { useCountdown } from './useCountdown';

const props = defineProps<{ room: RoomState; seat: Seat }>();

const player = computed(() => props.room.players[props.seat]);
const invited = computed(() => props.room.reserved?.[props.seat]);
const awaited = computed(() => props.room.to_move.includes(props.seat));
/** In Swap2 no one has a colour until one is picked. */
const undecided = computed(
  () => props.room.opening_rule === 'swap2' && !props.room.opening_steps?.some(({ choice }) => choice !== 'place'),
);
const live = useCountdown(
  () => props.room,
  100,
  () => (awaited.value && props.room.running) || props.room.forfeit_in_ms[props.seat] !== null,
);
const forfeitInMs = computed(() => (props.room.status === 'playing' ? live.value.forfeit_in_ms[props.seat] : null));
</script>

<template>
  <div class="bar card" :data-seat="seat">
    <SeatMark class="mark" :game="room.game" :seat :undecided />
    <div v-if="player" class="who">
      <div class="line">
        <PlayerName :player />
        <RatingDelta v-if="room.ratings" :change="room.ratings[seat]" />
      </div>
      <small v-if="forfeitInMs !== null" class="bad numeric">
        {{ t('room.forfeitsIn', { seconds: Math.ceil(forfeitInMs / 1000) }) }}
      </small>
      <small v-else-if="!room.connected[seat] && room.seat != null" class="muted">{{
        t(room.result ? 'room.left' : 'room.away')
      }}</small>
    </div>
    <div v-else-if="invited" class="who">
      <div class="line"><PlayerName :player="invited" /></div>
      <small class="muted">{{ t('invitation.invited') }}</small>
    </div>
    <div v-else class="who muted">{{ t('room.emptySeat') }}</div>
    <ClockFace
      v-if="player && !isRealTime(room.clock)"
      :ms="live.clocks[seat]"
      :clock="room.clock"
      :active="awaited"
      :aria-label="t('room.clockOf', { name: playerName(player) })"
    />
  </div>
</template>

<style scoped>
.bar {
  display: flex;
  align-items: center;
  gap: 10px;
  min-height: 56px;
  padding: 0 6px 0 12px;
}

.mark {
  flex: none;
  font-size: 1.4rem;
}

.who {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 1fr);
  line-height: 1.25;
}

.line {
  display: flex;
  align-items: last baseline;
  gap: 6px;
}

/* The tags and the rating go under a long name before it is cut short. */
.line > .player {
  flex-wrap: wrap;
  row-gap: 0;
}

@media (max-height: 700px) and (orientation: portrait), (max-height: 500px) {
  .bar {
    min-height: 36px;
    padding-right: 3px;
  }

  .who {
    line-height: 1.1;
  }

  /* A second line would push the board down. */
  .line > .player {
    flex-wrap: nowrap;
  }

  .bar .clock {
    font-size: 1.25rem;
    line-height: 30px;
  }
}
</style>
