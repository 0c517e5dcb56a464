interface Texts {
  [key: string]: string | Texts;
}

export type Language = 'en' | 'zh';

/** One area's texts. The types make sure that Chinese has every key that English has. */
export function messages<T extends Texts>(en: T, zh: NoInfer<T>): Record<Language, Texts> {
  return { en, zh };
}
