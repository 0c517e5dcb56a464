import { addTexts } from '../i18n';
import texts from './texts';

addTexts('bots', texts);

export { default as BotPage } from './BotPage.vue';
export { default as BotsPage } from './BotsPage.vue';
export { default as NewBotPage } from './NewBotPage.vue';
