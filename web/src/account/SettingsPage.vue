<script setup lang="ts">
import BlockList from '../conduct/BlockList.vue';
import { t } from '../i18n';
import GuestName from '../lobby/GuestName.vue';
import { account } from '../net/identity';
import { chosenLanguage, LANGUAGES, soundOn, theme, THEMES } from '../preferences';
import { useTitle } from '../title';
import ChoiceChips from '../ui/ChoiceChips.vue';
import RowsChoice from '../ui/RowsChoice.vue';
import AccountSettings from './AccountSettings.vue';

useTitle(() => t('account.settings'));
</script>

<template>
  <div class="page narrow">
    <h1>{{ t('account.settings') }}</h1>
    <section class="card padded stack">
      <ChoiceChips
        v-model="theme"
        :legend="t('account.theme')"
        :choices="THEMES"
        :label="(it) => t(`account.themes.${it}`)"
      />
      <ChoiceChips
        v-model="chosenLanguage"
        :legend="t('account.language')"
        :choices="LANGUAGES"
        :label="(it) => t(`account.languages.${it}`)"
      />
      <RowsChoice />
      <label class="check"><input v-model="soundOn" type="checkbox" />{{ t('account.sound') }}</label>
    </section>
    <AccountSettings v-if="account" :name="account.name" />
    <section v-else class="card padded stack">
      <h2>{{ t('account.account') }}</h2>
      <GuestName />
      <p class="muted">{{ t('account.why') }}</p>
      <RouterLink class="button primary" to="/user/account/register/">{{ t('account.register') }}</RouterLink>
      <RouterLink class="button" to="/user/account/login/">{{ t('account.login') }}</RouterLink>
    </section>
    <BlockList />
  </div>
</template>
