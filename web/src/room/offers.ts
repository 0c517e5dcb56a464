import type { RoomState } from 'boardwire';
import { computed, type Ref } from 'vue';
import { t } from '../i18n';
import { RequestError, failedWith } from '../net/requestError';
import { inRoom } from '../net/client';
import { notifyOf } from '../notices';
import type { Offer, OpenOffer } from '../protocol';
import { playerName } from '../labels';

interface Offers {
  /** The other seat's open offer. For a spectator, either seat's. */
  theirs: Ref<Offer | undefined>;
  /** Such as "Ada offers a draw." */
  theirsText: Ref<string>;
  /** Offering what the other seat has offered accepts it, and declining one's own offer withdraws it. */
  send(type: 'offer' | 'decline', offer: Offer): void;
}

export function opponentsOffer(room: RoomState): OpenOffer | undefined {
  return room.offers.find(({ seat }) => seat !== room.seat);
}

export function useOffers(room: () => RoomState): Offers {
  const open = computed(() => opponentsOffer(room()));
  return {
    theirs: computed(() => open.value?.offer),
    theirsText: computed(() => {
      if (!open.value) return '';
      const { seat, offer } = open.value;
      const maker = room().players[seat];
      const undoesReply = offer === 'takeback' && !room().history.at(-1)?.[seat];
      return maker ? t(`room.offers.${undoesReply ? 'takebackWithReply' : offer}`, { name: playerName(maker) }) : '';
    }),
    send(type, offer): void {
      inRoom(room().room, (it) => it[type](offer)).catch((error: unknown) => {
        // The server gives its reason in English.
        const isOneTooMany = failedWith(error, 'not_allowed');
        notifyUnlessOver(
          isOneTooMany ? new RequestError({ code: 'not_allowed', message: t(`room.noMore.${offer}`) }) : error,
        );
      });
    },
  };
}

/** The result is already in view, so a request that came too late for the game needs no notice. */
export function notifyUnlessOver(error: unknown): void {
  if (!failedWith(error, 'game_over')) notifyOf(error);
}
