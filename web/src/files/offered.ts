import { shallowRef } from 'vue';
import { t } from '../i18n';

/** A file on its way from the page where it was dropped to the page that opens it. */
export const offered = shallowRef<File | null>(null);

export function pastedFile(text: string): File {
  return new File([text], t('files.pasted'));
}
