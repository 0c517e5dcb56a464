<!-- Tells of news in a part of the page that is out of view, and scrolls there. It lies over the header, clear of a board. -->
<script setup lang="ts">
defineProps<{ target: Element | null }>();
</script>

<template>
  <button class="off-screen button primary small" @click="target?.scrollIntoView({ block: 'center' })">
    <slot />
  </button>
</template>

<style scoped>
.off-screen {
  position: fixed;
  top: calc(var(--header-height) / 2);
  left: 50%;
  z-index: 9;
  width: max-content;
  max-width: min(420px, 100vw - 12px);
  border-radius: 16px;
  box-shadow: var(--shadow);
  white-space: nowrap;
  translate: -50% -50%;
}

:slotted(span) {
  overflow: hidden;
  text-overflow: ellipsis;
}
</style>
