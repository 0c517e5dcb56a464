import { computed, watchEffect } from 'vue';
import { createI18n } from 'vue-i18n';
import type { Language, messages } from './messages';
import { chosenLanguage } from './preferences';

const areas = import.meta.glob<ReturnType<typeof messages>>('./locales/*.ts', { eager: true, import: 'default' });

/** Each file's texts, under the file's name. */
function textsIn(language: Language): ReturnType<typeof messages>[Language] {
  return Object.fromEntries(
    Object.entries(areas).map(([path, area]) => [path.replace(/.*\/|\.ts$/g, ''), area[language]]),
  );
}

function browserLanguage(): Language {
  return navigator.languages
    .find((tag) => /^(en|zh)\b/i.test(tag))
    ?.toLowerCase()
    .startsWith('zh')
    ? 'zh'
    : 'en';
}

export const language = computed(() => (chosenLanguage.value === 'auto' ? browserLanguage() : chosenLanguage.value));

export const i18n = createI18n({
  legacy: false,
  fallbackLocale: 'en',
  messages: { en: textsIn('en'), zh: textsIn('zh') },
});

export const { t, te } = i18n.global;

/** Adds the texts of pages that load on request. */
export function addTexts(area: string, texts: ReturnType<typeof messages>): void {
  for (const [language, inLanguage] of Object.entries(texts)) {
    i18n.global.mergeLocaleMessage(language, { [area]: inLanguage });
  }
}

watchEffect(() => {
  i18n.global.locale.value = language.value;
  document.documentElement.lang = language.value === 'zh' ? 'zh-Hans' : 'en';
});

export function formatDate(time: string, withTime = false): string {
  const locales = [...navigator.languages.filter((tag) => tag.startsWith(language.value)), language.value];
  return new Date(time).toLocaleString(locales, { dateStyle: 'medium', timeStyle: withTime ? 'short' : undefined });
}
