import { shallowRef } from 'vue';

interface Question {
  text: string;
  /** The label of the button that goes ahead. */
  yes: string;
  settle(agreed: boolean): void;
}

export const question = shallowRef<Question | null>(null);

/** Asks before something that cannot be undone. */
export function confirmed(text: string, yes: string): Promise<boolean> {
  question.value?.settle(false);
  return new Promise((resolve) => {
    question.value = { text, yes, settle: (agreed) => ((question.value = null), resolve(agreed)) };
  });
}
