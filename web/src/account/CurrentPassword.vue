<script setup lang="ts">
defineProps<{ label: string }>();
const password = defineModel<string>({ required: true });
</script>

<template>
  <label class="field">
    {{ label }}
    <input v-model="password" class="input" type="password" autocomplete="current-password" required />
  </label>
</template>
