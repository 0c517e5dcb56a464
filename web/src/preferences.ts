import { watchEffect } from 'vue';
import { stored, storedChoice } from './stored';

export const THEMES = ['auto', 'light', 'dark'] as const;
export const LANGUAGES = ['auto', 'en', 'zh'] as const;
export const ROWS = ['bottom', 'top'] as const;

export const theme = storedChoice('theme', THEMES);
export const chosenLanguage = storedChoice('language', LANGUAGES);
/** Where row 1 is in gomoku and renju. */
export const gomokuRows = storedChoice('rows', ROWS);
export const soundOn = stored('sound', true, (value) => typeof value === 'boolean');

watchEffect(() => {
  document.documentElement.dataset.theme = theme.value;
});
