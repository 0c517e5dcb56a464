import { t } from '../i18n';
import type { Estimate, TournamentSummary } from '../wire';
import { gameName, termsLabel } from '../words';

/** Such as "2½". */
export function pointsLabel(points: number): string {
  return points % 1 === 0.5 ? `${Math.floor(points) || ''}½` : String(points);
}

/** Such as "Gomoku · Swiss · 5+2 · Rated". */
export function summaryOf(tournament: TournamentSummary): string {
  return [gameName(tournament.game), t(`tournaments.formats.${tournament.format}`), termsLabel(tournament)].join(' · ');
}

function lengthLabel(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (minutes < 1) return t('tournaments.length.short');
  if (minutes < 120) return t('tournaments.length.minutes', minutes);
  return t('tournaments.length.hours', { hours: Math.round(minutes / 30) / 2 });
}

/** Such as "5 rounds, 75 games, about 12 minutes". */
export function estimateLabel({ rounds, games, seconds }: Estimate): string {
  const parts = { rounds: t('tournaments.roundCount', rounds), games: t('tournaments.gameCount', games) };
  return t('tournaments.estimate', { ...parts, length: lengthLabel(seconds) });
}
