import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';

import { createApp } from 'vue';
import { i18n } from './i18n';
import { router } from './router';
import AppShell from './shell/AppShell.vue';
import { guardDoubleClicks } from './ui/doubleClicks';

guardDoubleClicks();
createApp(AppShell).use(i18n).use(router).mount('#app');
