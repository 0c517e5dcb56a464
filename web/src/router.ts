import { createRouter, createWebHistory } from 'vue-router';
import CredentialsPage from './account/CredentialsPage.vue';
import SettingsPage from './account/SettingsPage.vue';
import OpenPage from './files/OpenPage.vue';
import LobbyPage from './lobby/LobbyPage.vue';
import ProfilePage from './players/ProfilePage.vue';
import RankingsPage from './players/RankingsPage.vue';
import RecordsPage from './records/RecordsPage.vue';
import ReplayPage from './records/ReplayPage.vue';
import RoomPage from './room/RoomPage.vue';
import NotFoundPage from './shell/NotFoundPage.vue';

// No page is loaded lazily: all are small, and a match must open even if the server was upgraded meanwhile.
export const router = createRouter({
  history: createWebHistory(),
  scrollBehavior: (to, from, saved) => saved ?? (to.path === from.path ? false : { top: 0 }),
  routes: [
    { path: '/', redirect: '/pk/' },
    { path: '/pk/', component: LobbyPage },
    { path: '/room/:id', component: RoomPage, props: true },
    { path: '/record/', component: RecordsPage },
    { path: '/record/open', component: OpenPage },
    { path: '/record/:id', component: ReplayPage, props: true },
    { path: '/ranklist/', component: RankingsPage },
    { path: '/user/account/register/', component: CredentialsPage, props: { purpose: 'register' } },
    { path: '/user/account/login/', component: CredentialsPage, props: { purpose: 'login' } },
    { path: '/user/account/settings/', component: SettingsPage },
    { path: '/user/:name', name: 'profile', component: ProfilePage, props: true },
    { path: '/404/', component: NotFoundPage },
    { path: '/:unknown(.*)', redirect: { path: '/404/' } },
  ],
});
