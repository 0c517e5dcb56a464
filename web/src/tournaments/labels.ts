import { t } from '../i18n';
import type { Estimate, TournamentSummary } from '../protocol';
import { gameName, termsLabel } from '../labels';

/** Such as "2½". */
export function pointsLabel(points: number): string {
  return points % 1 === 0.5 ? `${Math.floor(points) || ''}½` : String(points);
}

/** Such as "Gomoku · Swiss · 5+2 · Rated". */
export function summaryOf(tournament: TournamentSummary): string {
  return [gameName(tournament.game), t(`tournaments.formats.${tournament.format}`), termsLabel(tournament)].join(' · ');
}

const HOURS_FROM_MINUTES = 120;

const halfHours = (minutes: number) => Math.round(minutes / 30) / 2;

/** Both ends are in minutes. Ends that round alike are shown as one. */
function lengthLabel(least: number, most: number): string {
  if (most < 1) return t('tournaments.length.short');
  if (most < HOURS_FROM_MINUTES) {
    if (least < 1) return t('tournaments.length.upToMinutes', most);
    return t(`tournaments.length.${least === most ? 'minutes' : 'minutesRange'}`, { least, n: most }, most);
  }
  const hours = halfHours(most);
  if (least < 1) return t('tournaments.length.upToHours', { hours });
  if (halfHours(least) === hours) return t('tournaments.length.hours', { hours });
  if (least < HOURS_FROM_MINUTES) return t('tournaments.length.minutesToHours', { n: least, hours }, least);
  return t('tournaments.length.hoursRange', { least: halfHours(least), hours });
}

/** Such as "5 rounds, 75 games, 2 to 12 minutes". */
export function estimateLabel({ rounds, games, least_seconds, seconds }: Estimate): string {
  const parts = { rounds: t('tournaments.roundCount', rounds), games: t('tournaments.gameCount', games) };
  const length = lengthLabel(Math.round(least_seconds / 60), Math.round(seconds / 60));
  return t('tournaments.estimate', { ...parts, length });
}
