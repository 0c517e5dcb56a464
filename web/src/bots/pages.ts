/** My bots and the ladder load together, since each shows parts of the other. */

import { addTexts } from '../i18n';
import ladderTexts from '../ladder/texts';
import texts from './texts';

addTexts('bots', texts);
addTexts('ladder', ladderTexts);

export { default as LadderBotPage } from '../ladder/LadderBotPage.vue';
export { default as LadderGamePage } from '../ladder/LadderGamePage.vue';
export { default as LadderPage } from '../ladder/LadderPage.vue';
export { default as BotPage } from './BotPage.vue';
export { default as BotsPage } from './BotsPage.vue';
export { default as NewBotPage } from './NewBotPage.vue';
