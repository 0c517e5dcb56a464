<script setup lang="ts">
import { nextTick, ref, useTemplateRef } from 'vue';
import { t } from '../i18n';
import { guestName, renameGuest } from '../net/identity';
import { ownRoom } from '../net/live';

const typed = ref<string | null>(null);
const input = useTemplateRef('input');

async function edit(): Promise<void> {
  typed.value = guestName.value;
  await nextTick();
  input.value?.select();
}

function save(): void {
  const name = typed.value?.trim();
  if (name && name !== guestName.value) renameGuest(name);
  typed.value = null;
}
</script>

<template>
  <form v-if="typed !== null && !ownRoom" class="guest row" @submit.prevent="save">
    <input
      ref="input"
      v-model="typed"
      class="input"
      :aria-label="t('lobby.yourName')"
      maxlength="32"
      autocomplete="nickname"
      @keydown.esc="typed = null"
    />
    <button class="button primary">{{ t('common.save') }}</button>
  </form>
  <p v-else class="guest row">
    <span class="muted">{{ t('lobby.playingAs') }}</span>
    <strong
      ><bdi>{{ guestName }}</bdi></strong
    >
    <button v-if="!ownRoom" class="button small" @click="edit">{{ t('lobby.changeName') }}</button>
  </p>
</template>

<style scoped>
.guest {
  justify-content: center;
  min-height: 40px;
  overflow-wrap: anywhere;
}
</style>
