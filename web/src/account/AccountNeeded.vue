<!-- Leads to the account forms, which come back to this page. -->
<script setup lang="ts">
import { useRoute } from 'vue-router';
import { t } from '../i18n';

defineProps<{ why: string }>();
const route = useRoute();
</script>

<template>
  <div class="stack">
    <p>{{ why }}</p>
    <div class="row">
      <RouterLink
        v-for="purpose in ['login', 'register']"
        :key="purpose"
        class="button"
        :class="{ primary: purpose === 'login' }"
        :to="{ path: `/user/account/${purpose}/`, query: { next: route.fullPath } }"
      >
        {{ t(`account.${purpose}`) }}
      </RouterLink>
    </div>
  </div>
</template>
