import { t } from '../i18n';
import { sideName } from '../labels';

/** Such as "Black 62% · White 38%", from seat 0's chance. */
export function chancesLabel(game: string, chance = 0.5): string {
  const percent = Math.round(100 * chance);
  return [
    t('review.chance', { side: sideName(game, 0), percent }),
    t('review.chance', { side: sideName(game, 1), percent: 100 - percent }),
  ].join(' · ');
}
