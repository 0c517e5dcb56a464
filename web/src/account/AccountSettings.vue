<script setup lang="ts">
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import { countDrafts } from '../bots/drafts';
import { t } from '../i18n';
import { call, get } from '../net/api';
import { session } from '../net/identity';
import { ownRoom } from '../net/live';
import { useLoading } from '../net/loading';
import { failedWith } from '../net/requestError';
import { notice } from '../notices';
import type { CurrentPlayer } from '../protocol';
import { useAction } from '../ui/action';
import { confirmed } from '../ui/confirm';
import ErrorNote from '../ui/ErrorNote.vue';
import CurrentPassword from './CurrentPassword.vue';
import NewPassword from './NewPassword.vue';

defineProps<{ name: string }>();
const router = useRouter();
const [leaving, changing, deleting] = [useAction(), useAction(), useAction()];
const [password, newPassword, confirmation] = [ref(''), ref(''), ref('')];
const [changed, wantsToDelete] = [ref(false), ref(false)];
const current = useLoading(() => get<CurrentPlayer>('accounts/current'));
/** In doubt the forms are shown, and the server refuses what does not apply. */
const hasPassword = computed(() => (current.data ? !current.data.external : Boolean(current.error)));

async function endSession(path: string, body?: object): Promise<void> {
  const token = session.value?.token;
  await call('DELETE', path, body);
  // The server may have closed the socket first, which shows a notice of a revoked login.
  notice.value = null;
  if (session.value?.token === token) session.value = null;
  await router.push('/pk/');
}

/** A form with no name in it must not say that the name may be wrong. */
function worded(error: unknown): unknown {
  return failedWith(error, 'wrong_password') ? t('account.wrongPassword') : error;
}

async function logOut(path: string): Promise<void> {
  const room = ownRoom.value;
  const stake = room?.status === 'waiting' ? 'waiting' : room?.rated ? 'rated' : 'casual';
  if (room && !(await confirmed(t(`account.logOutInRoom.${stake}`), t('account.logOutAnyway')))) return;
  if (current.data?.external && !(await confirmed(t('account.logOutExternal'), t('account.logOutAnyway')))) return;
  const drafts = countDrafts();
  if (!drafts || (await confirmed(t('account.confirmLogOut', drafts), t('account.discardAndLogOut')))) {
    await endSession(path);
  }
}

async function changePassword(): Promise<void> {
  await call('PUT', 'accounts/current/password', { password: password.value, new_password: newPassword.value });
  changed.value = true;
}
</script>

<template>
  <section class="card padded stack">
    <h2>{{ t('account.account') }}</h2>
    <p class="who">{{ t('account.loggedInAs', { name }) }}</p>
    <p v-if="current.data?.external" class="muted">{{ t('account.external') }}</p>
    <div class="row">
      <button class="button" @click="leaving.run(() => logOut('sessions/current'))">
        {{ t('account.logOut') }}
      </button>
      <button class="button" @click="leaving.run(() => logOut('sessions'))">
        {{ t('account.logOutEverywhere') }}
      </button>
    </div>
    <ErrorNote :error="leaving.error" />
  </section>

  <form v-if="hasPassword" class="card padded stack" @submit.prevent="changing.run(changePassword)">
    <h2>{{ t('account.changePassword') }}</h2>
    <p v-if="changed" class="good" role="status">{{ t('account.passwordChanged') }}</p>
    <template v-else>
      <input :value="name" autocomplete="username" hidden readonly />
      <CurrentPassword v-model="password" :label="t('account.currentPassword')" />
      <NewPassword v-model="newPassword" :label="t('account.newPassword')" />
      <p v-if="ownRoom" class="bad">{{ t('account.changeInGame') }}</p>
      <ErrorNote :error="worded(changing.error)" />
      <button class="button primary" :aria-busy="changing.busy">{{ t('account.changePassword') }}</button>
    </template>
  </form>

  <form
    v-if="hasPassword"
    class="card padded stack"
    @submit.prevent="deleting.run(() => endSession('accounts/current', { password: confirmation }))"
  >
    <h2>{{ t('account.deleteAccount') }}</h2>
    <p class="muted">{{ t('account.deleteDetail') }}</p>
    <template v-if="wantsToDelete">
      <CurrentPassword v-model="confirmation" :label="t('account.password')" />
      <ErrorNote :error="worded(deleting.error)" />
      <button class="button danger" :aria-busy="deleting.busy">{{ t('account.deleteForGood') }}</button>
    </template>
    <button v-else class="button" type="button" @click="wantsToDelete = true">{{ t('account.deleteAccount') }}…</button>
  </form>
</template>

<style scoped>
.who {
  overflow-wrap: anywhere;
}
</style>
