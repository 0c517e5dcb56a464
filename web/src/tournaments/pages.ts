import { addTexts } from '../i18n';
import texts from './texts';

addTexts('tournaments', texts);

export { default as NewTournamentPage } from './NewTournamentPage.vue';
export { default as SourcePage } from './SourcePage.vue';
export { default as TournamentPage } from './TournamentPage.vue';
export { default as TournamentsPage } from './TournamentsPage.vue';
