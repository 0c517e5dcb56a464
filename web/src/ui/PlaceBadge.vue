<script setup lang="ts">
defineProps<{ place: number }>();
</script>

<template>
  <span class="place" :class="`place-${place}`">{{ place }}</span>
</template>

<style scoped>
.place {
  display: inline-block;
  min-width: 28px;
  border-radius: 14px;
  color: var(--muted);
  font-weight: 600;
  line-height: 28px;
}

.place-1,
.place-2,
.place-3 {
  background: #f2c94c;
  color: #2b2926;
}

.place-2 {
  background: #cfd2d6;
}

.place-3 {
  background: #dfa777;
}
</style>
