import { createRouter, createWebHistory, START_LOCATION } from 'vue-router';
import CredentialsPage from './account/CredentialsPage.vue';
import OpenPage from './files/OpenPage.vue';
import LobbyPage from './lobby/LobbyPage.vue';
import { connection } from './net/client';
import { notifyOf } from './notices';
import RankingsPage from './players/RankingsPage.vue';
import RecordsPage from './records/RecordsPage.vue';
import ReplayPage from './records/ReplayPage.vue';
import RoomPage from './room/RoomPage.vue';
import { scrollBehavior } from './scrolling';
import NotFoundPage from './shell/NotFoundPage.vue';

const bots = () => import('./bots/pages');
const tournaments = () => import('./tournaments/pages');

// The pages for playing are not loaded lazily: a match must open even if the server was upgraded meanwhile.
export const router = createRouter({
  history: createWebHistory(),
  scrollBehavior,
  routes: [
    { path: '/', redirect: '/pk/' },
    { path: '/pk/', component: LobbyPage },
    { path: '/challenge', component: () => import('./challenges/ChallengePage.vue') },
    { path: '/room/:id', component: RoomPage, props: true },
    { path: '/record/', component: RecordsPage },
    { path: '/record/open', component: OpenPage },
    { path: '/record/:id', component: ReplayPage, props: true },
    { path: '/analysis', component: () => import('./analysis/AnalysisPage.vue') },
    { path: '/ranklist/', component: RankingsPage },
    { path: '/ladder/', name: 'ladder', component: async () => (await bots()).LadderPage },
    { path: '/ladder/:game', redirect: ({ params }) => ({ path: '/ladder/', query: params }) },
    { path: '/ladder/:game/bot/:bot', component: async () => (await bots()).LadderBotPage, props: true },
    { path: '/ladder/:game/game/:id', component: async () => (await bots()).LadderGamePage, props: true },
    { path: '/tournament/', component: async () => (await tournaments()).TournamentsPage },
    { path: '/tournament/new', component: async () => (await tournaments()).NewTournamentPage },
    { path: '/tournament/:id', component: async () => (await tournaments()).TournamentPage, props: true },
    { path: '/tournament/:id/source/:player', component: async () => (await tournaments()).SourcePage, props: true },
    { path: '/user/mybots/', component: async () => (await bots()).BotsPage },
    { path: '/user/mybots/new', component: async () => (await bots()).NewBotPage },
    { path: '/user/mybots/:id', component: async () => (await bots()).BotPage, props: true },
    { path: '/user/account/register/', component: CredentialsPage, props: { purpose: 'register' } },
    { path: '/user/account/login/', component: CredentialsPage, props: { purpose: 'login' } },
    { path: '/user/account/settings/', component: () => import('./account/SettingsPage.vue') },
    { path: '/user/:name', name: 'profile', component: () => import('./players/ProfilePage.vue'), props: true },
    { path: '/404/', component: NotFoundPage },
    { path: '/:unknown(.*)', redirect: { path: '/404/' } },
  ],
});

// After an upgrade the scripts that this page knows are gone, and a fresh page knows the new ones.
router.onError((error, to, from) => {
  if (from === START_LOCATION || connection.value === 'reconnecting') notifyOf(error);
  else location.assign(to.fullPath);
});
