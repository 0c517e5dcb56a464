import { watchEffect } from 'vue';
import { stored, storedChoice } from './stored';

export const THEMES = ['auto', 'light', 'dark'] as const;
export const LANGUAGES = ['auto', 'en', 'zh'] as const;

export const theme = storedChoice('theme', THEMES);
export const chosenLanguage = storedChoice('language', LANGUAGES);
export const soundOn = stored('sound', true, (value) => typeof value === 'boolean');

watchEffect(() => {
  document.documentElement.dataset.theme = theme.value;
});
