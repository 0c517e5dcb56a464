<script setup lang="ts">
import { ref, useId, useTemplateRef, watchEffect } from 'vue';
import { t } from '../i18n';

defineProps<{ label: string }>();
const password = defineModel<string>({ required: true });

const repeated = ref('');
const repeatField = useTemplateRef('repeatField');
const hint = useId();
watchEffect(() => repeatField.value?.setCustomValidity(repeated.value === password.value ? '' : t('account.mismatch')));
</script>

<template>
  <div>
    <label class="field">
      {{ label }}
      <input
        v-model="password"
        class="input"
        type="password"
        autocomplete="new-password"
        minlength="8"
        :aria-describedby="hint"
        required
      />
    </label>
    <small :id="hint" class="muted">{{ t('account.passwordHint') }}</small>
  </div>
  <label class="field">
    {{ t('account.repeatPassword') }}
    <input ref="repeatField" v-model="repeated" class="input" type="password" autocomplete="new-password" required />
  </label>
</template>
