import { computed } from 'vue';
import { t } from '../i18n';
import { stored } from '../stored';
import type { Session } from '../protocol';

function isSession(value: unknown): boolean {
  const session = value as Partial<Session> | null;
  return typeof session?.token === 'string' && typeof session.player?.name === 'string';
}

/** Who this browser is: an account, a guest, or no one until it first plays or watches. */
export const session = stored<Session | null>('session', null, isSession);

/** Changes only when the player does, so what reads it is not disturbed by a reconnection. */
export const sessionToken = computed(() => session.value?.token);

export const account = computed(() => (session.value?.player.guest === false ? session.value.player : null));

const chosenName = stored<string | null>('guest-name', null, (value) => typeof value === 'string');
const guestNumber = 1000 + Math.floor(Math.random() * 9000);

/** The name that this browser has, or will take, as a guest. */
export const guestName = computed(
  () =>
    (session.value?.player.guest ? session.value.player.name : chosenName.value) ??
    t('shell.guestName', { guestNumber }),
);

/** A guest's name is fixed, so this makes a new guest. */
export function renameGuest(name: string | null): void {
  chosenName.value = name;
  session.value = null;
}
