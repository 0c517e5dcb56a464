<script setup lang="ts">
import { useId } from 'vue';

defineProps<{ label: string; min: number; max: number; hint?: string; optional?: boolean }>();
/** An empty field is the empty string. */
const value = defineModel<number | ''>({ required: true });
const id = useId();
</script>

<template>
  <div class="field">
    <label :for="id">{{ label }}</label>
    <input
      :id
      v-model.number="value"
      class="input"
      type="number"
      :min
      :max
      :required="!optional"
      :aria-describedby="hint && `${id}-hint`"
    />
    <p v-if="hint" :id="`${id}-hint`" class="fine">{{ hint }}</p>
  </div>
</template>

<style scoped>
.field {
  align-content: start;
}
</style>
