import { computed, watch, watchEffect } from 'vue';
import { announced, invitationText } from '../challenges/invitations';
import { t } from '../i18n';
import { ownRoom } from '../net/live';
import { needsMove } from '../room/headline';
import { pageTitle } from '../title';
import { playSound } from './sound';

/** The tab's title and the sounds, which follow the player's game and invitations whichever page is open. */
export function useAlerts(): void {
  const playing = computed(() => (ownRoom.value?.status === 'playing' ? ownRoom.value : undefined));
  const turnToPlay = computed(() => (playing.value && needsMove(playing.value, false) ? playing.value.turn : null));

  watchEffect(() => {
    const invitation = playing.value ? undefined : announced.value[0];
    const alert = invitation ? invitationText(invitation) : turnToPlay.value === null ? '' : t('room.yourMove');
    const title = pageTitle.value.includes(alert) ? pageTitle.value : `${alert} · ${pageTitle.value}`;
    document.title = [`${alert && '● '}${title}`, 'Boardwire'].filter(Boolean).join(' · ');
  });

  watch([() => playing.value?.room, turnToPlay], ([room, turn], [roomBefore]) => {
    if (room !== roomBefore) playSound(room ? 'start' : 'over');
    else if (turn !== null) playSound('yourMove');
  });
}
