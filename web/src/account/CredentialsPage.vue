<script setup lang="ts">
import { computed, ref, useId } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { t } from '../i18n';
import { call } from '../net/api';
import { guestName, session } from '../net/identity';
import { ownRoom } from '../net/live';
import { failedWith } from '../net/requestError';
import { useServerInfo } from '../net/serverInfo';
import { useTitle } from '../title';
import { useAction } from '../ui/action';
import ErrorNote from '../ui/ErrorNote.vue';
import type { Session } from '../protocol';
import CurrentPassword from './CurrentPassword.vue';
import NewPassword from './NewPassword.vue';

const props = defineProps<{ purpose: 'login' | 'register' }>();
const [route, router, action] = [useRoute(), useRouter(), useAction()];
const [name, password, code] = [ref(''), ref(''), ref('')];
const codeHint = useId();
const server = useServerInfo();
const registration = computed(() => server.data?.registration);
const isClosed = computed(() => props.purpose === 'register' && registration.value === 'closed');
const needsCode = computed(() => props.purpose === 'register' && registration.value === 'code');
/** A guest who registers stays the same player, and so keeps their seat. */
const keepsGuest = computed(() => props.purpose === 'register' && session.value?.player.guest === true);
const wouldLoseSeat = computed(() => Boolean(ownRoom.value) && !keepsGuest.value);
const other = props.purpose === 'login' ? 'register' : 'login';
useTitle(() => t(`account.${props.purpose}`));

async function submit(): Promise<void> {
  const credentials = { name: name.value, password: password.value, code: code.value.trim() || undefined };
  try {
    session.value = await call<Session>('POST', props.purpose === 'login' ? 'sessions' : 'accounts', credentials);
  } catch (error) {
    // The server's settings have changed since the page opened, or never arrived.
    if (failedWith(error, 'wrong_registration_code') && !needsCode.value) server.retry();
    throw error;
  }
  const { next } = route.query;
  await router.replace(typeof next === 'string' && /^\/\w/.test(next) ? next : '/pk/');
}
</script>

<template>
  <div class="page narrow">
    <form class="card padded stack" @submit.prevent="action.run(submit)">
      <h1>{{ t(`account.${purpose}`) }}</h1>
      <template v-if="isClosed">
        <p role="status">{{ t('errors.registration_closed') }}</p>
        <RouterLink class="button primary" to="/pk/">{{ t('shell.toLobby') }}</RouterLink>
      </template>
      <template v-else>
        <p class="muted">{{ t('account.why') }}</p>
        <p v-if="keepsGuest" class="muted wraps">{{ t('account.keepsGames', { name: guestName }) }}</p>
        <label class="field">
          {{ t('account.name') }}
          <input
            v-model="name"
            class="input"
            autocomplete="username"
            autocapitalize="none"
            spellcheck="false"
            required
          />
        </label>
        <NewPassword v-if="purpose === 'register'" v-model="password" :label="t('account.password')" />
        <CurrentPassword v-else v-model="password" :label="t('account.password')" />
        <div v-if="needsCode">
          <label class="field">
            {{ t('account.code') }}
            <input
              v-model="code"
              class="input"
              autocomplete="off"
              autocapitalize="none"
              spellcheck="false"
              :aria-describedby="codeHint"
              required
            />
          </label>
          <small :id="codeHint" class="muted">{{ t('account.codeHint') }}</small>
        </div>
        <ErrorNote :error="action.error" />
        <p v-if="wouldLoseSeat" class="bad">{{ t('account.finishFirst') }}</p>
        <button class="button primary" :disabled="wouldLoseSeat" :aria-busy="action.busy">
          {{ t(`account.${purpose}`) }}
        </button>
      </template>
      <p v-if="purpose === 'register' || registration !== 'closed'" class="muted">
        {{ t(purpose === 'login' ? 'account.noAccount' : 'account.haveAccount') }}
        <RouterLink :to="{ path: `/user/account/${other}/`, query: route.query }">{{
          t(`account.${other}`)
        }}</RouterLink>
      </p>
    </form>
  </div>
</template>

<style scoped>
form {
  margin-top: 4vh;
}
</style>
