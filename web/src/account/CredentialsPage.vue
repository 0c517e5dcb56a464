<script setup lang="ts">
import { ref } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { t } from '../i18n';
import { call } from '../net/api';
import { session } from '../net/identity';
import { ownRoom } from '../net/live';
import { useTitle } from '../title';
import { useAction } from '../ui/action';
import ErrorNote from '../ui/ErrorNote.vue';
import type { Session } from '../wire';
import CurrentPassword from './CurrentPassword.vue';
import NewPassword from './NewPassword.vue';

const props = defineProps<{ purpose: 'login' | 'register' }>();
const [route, router, action] = [useRoute(), useRouter(), useAction()];
const [name, password] = [ref(''), ref('')];
const other = props.purpose === 'login' ? 'register' : 'login';
useTitle(() => t(`account.${props.purpose}`));

async function submit(): Promise<void> {
  const credentials = { name: name.value, password: password.value };
  session.value = await call<Session>('POST', props.purpose === 'login' ? 'sessions' : 'accounts', credentials);
  const { next } = route.query;
  await router.replace(typeof next === 'string' && /^\/\w/.test(next) ? next : '/pk/');
}
</script>

<template>
  <div class="page narrow">
    <form class="card padded stack" @submit.prevent="action.run(submit)">
      <h1>{{ t(`account.${purpose}`) }}</h1>
      <p class="muted">{{ t('account.why') }}</p>
      <label class="field">
        {{ t('account.name') }}
        <input v-model="name" class="input" autocomplete="username" autocapitalize="none" spellcheck="false" required />
      </label>
      <NewPassword v-if="purpose === 'register'" v-model="password" :label="t('account.password')" />
      <CurrentPassword v-else v-model="password" :label="t('account.password')" />
      <ErrorNote :error="action.error" />
      <p v-if="ownRoom" class="bad">{{ t('account.finishFirst') }}</p>
      <button class="button primary" :disabled="Boolean(ownRoom)" :aria-busy="action.busy">
        {{ t(`account.${purpose}`) }}
      </button>
      <p class="muted">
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
