<script setup lang="ts" generic="T extends string | number">
import { useId } from 'vue';

defineProps<{ legend: string; choices: readonly T[]; label: (choice: T) => string }>();
const chosen = defineModel<T>({ required: true });
const group = useId();
</script>

<template>
  <fieldset>
    <legend class="caption">{{ legend }}</legend>
    <div class="row">
      <label v-for="choice in choices" :key="choice" class="chip">
        <input v-model="chosen" class="cover" type="radio" :name="group" :value="choice" />
        {{ label(choice) }}
      </label>
    </div>
  </fieldset>
</template>
