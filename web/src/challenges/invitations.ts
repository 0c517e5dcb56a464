/** Seats that are reserved for the player, by a challenger or by a site's back end, and the answers to them. */

import type { RoomState } from 'boardwire';
import { computed, shallowReactive, shallowRef, watch } from 'vue';
import { SEATS } from '../board/position';
import { t } from '../i18n';
import { playerName } from '../labels';
import { clientState, onMessage, withClient } from '../net/client';
import { session, sessionToken } from '../net/identity';
import { joinRoom, ownRoom, rooms } from '../net/live';
import type { Invitation, Player, Seat } from '../protocol';
import { playSound } from '../shell/sound';
import { confirmed } from '../ui/confirm';

export const invitations = computed(() => clientState.value?.invitations ?? []);

/** The rooms whose notices were closed without an answer. The lobby still lists them. */
export const putOff = shallowReactive(new Set<string>());

export const announced = computed(() => invitations.value.filter(({ room }) => !putOff.has(room)));

/** The latest room that the player was waiting in when it was declined. */
export const declined = shallowRef<RoomState | null>(null);

/** Each invitation comes again after a reconnection. */
const heardOf = new Set<string>();

/** The seat that the player has yet to take. */
export function invitedSeat({ status, seat, reserved }: RoomState): Seat | undefined {
  if (status !== 'waiting' || seat != null) return undefined;
  return SEATS.find((it) => reserved?.[it] && reserved[it].id === session.value?.player.id);
}

export function isInvited(room: RoomState): boolean {
  return invitedSeat(room) !== undefined;
}

/** A back end reserves both seats, and a challenger only the other one. */
export function challengedIn({ reserved }: RoomState): Player | null {
  return (reserved?.includes(null) && reserved.find(Boolean)) || null;
}

/** Such as "Ada challenges you". */
export function invitationText({ challenge, opponent }: Pick<Invitation, 'challenge' | 'opponent'>): string {
  return t(challenge ? 'invitation.challengeFrom' : 'invitation.arrangedWith', { name: playerName(opponent) });
}

export function declinedText(room: RoomState): string {
  const challenged = challengedIn(room);
  return challenged ? t('invitation.declinedBy', { name: playerName(challenged) }) : t('invitation.calledOff');
}

/** Resolves with false if the player would rather stay in the room that they are waiting in. */
export async function accept(room: string): Promise<boolean> {
  const own = ownRoom.value;
  if (own?.status === 'waiting') {
    if (!(await confirmed(t('invitation.confirmLeave'), t('invitation.leaveAndAccept')))) return false;
    await withClient((used) => used.request({ type: 'leave', room: own.room }));
  }
  await joinRoom(room);
  return true;
}

export function decline(room: string): Promise<void> {
  return withClient((used) => used.declineInvitation(room));
}

onMessage((message) => {
  if (message.type === 'invitation' && !heardOf.has(message.room)) {
    heardOf.add(message.room);
    playSound('invitation');
  } else if (message.type === 'ended' && message.forfeit_code === 'declined') {
    const room = rooms.get(message.room);
    if (room?.seat != null) declined.value = room;
  }
});

watch([sessionToken, () => ownRoom.value?.room], ([token, room], [tokenBefore]) => {
  if (room || token !== tokenBefore) declined.value = null;
});

// What was put off for the sake of a game can be answered once it is over.
watch(
  () => ownRoom.value?.status === 'playing',
  (isPlaying) => isPlaying || putOff.clear(),
);
