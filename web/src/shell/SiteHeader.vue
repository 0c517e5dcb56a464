<script setup lang="ts">
import { ref, watch } from 'vue';
import { useRoute } from 'vue-router';
import { t } from '../i18n';
import { account } from '../net/identity';
import { connection } from '../net/client';
import { profileOf } from '../players/links';
import { soundOn } from '../preferences';
import AppIcon from '../ui/AppIcon.vue';

const SECTIONS = [
  { path: '/pk/', label: 'shell.play', covers: /^\/(pk|room|challenge)\b/ },
  { path: '/tournament/', label: 'shell.tournaments', covers: /^\/tournament\b/ },
  { path: '/user/mybots/', label: 'shell.myBots', covers: /^\/user\/mybots(\/|$)/ },
  { path: '/ladder/', label: 'shell.ladder', covers: /^\/ladder\b/ },
  { path: '/record/', label: 'shell.records', covers: /^\/record\b/ },
  { path: '/analysis', label: 'shell.analysis', covers: /^\/analysis\b/ },
  { path: '/ranklist/', label: 'shell.rankings', covers: /^\/ranklist\b/ },
];

const route = useRoute();
/** Whether a narrow screen is showing the sections. */
const open = ref(false);
watch(
  () => route.fullPath,
  () => (open.value = false),
);
</script>

<template>
  <header @keydown.esc="open = false">
    <RouterLink class="brand" to="/pk/" aria-label="Boardwire">
      <img src="/favicon.svg" alt="" width="28" height="28" />
      <span>Board<span class="muted">wire</span></span>
    </RouterLink>
    <button class="menu button quiet" :aria-expanded="open" @click="open = !open">
      <AppIcon :name="open ? 'close' : 'menu'" />{{ t('shell.menu') }}
    </button>
    <nav :class="{ open }" :aria-label="t('shell.nav')" @click="open = false">
      <RouterLink
        v-for="{ path, label, covers } in SECTIONS"
        :key="path"
        :to="path"
        :class="{ here: covers.test(route.path) }"
      >
        {{ t(label) }}
      </RouterLink>
    </nav>
    <span
      v-if="connection !== 'idle'"
      class="signal"
      :class="connection"
      role="img"
      :title="t(`shell.connection.${connection}`)"
      :aria-label="t(`shell.connection.${connection}`)"
    />
    <button
      class="button quiet"
      :title="t('shell.mute')"
      :aria-label="t('shell.mute')"
      :aria-pressed="!soundOn"
      @click="soundOn = !soundOn"
    >
      <AppIcon :name="soundOn ? 'sound' : 'muted'" />
    </button>
    <RouterLink
      class="button quiet"
      to="/user/account/settings/"
      :title="t('shell.settings')"
      :aria-label="t('shell.settings')"
    >
      <AppIcon name="settings" />
    </RouterLink>
    <RouterLink v-if="account" class="button quiet" :to="profileOf(account)" :title="t('shell.profile')">
      <AppIcon name="person" /><bdi class="who">{{ account.name }}</bdi>
    </RouterLink>
    <RouterLink v-else class="button quiet" to="/user/account/login/">
      <AppIcon name="person" /><span class="who">{{ t('shell.logIn') }}</span>
    </RouterLink>
  </header>
</template>

<style scoped>
header {
  position: relative;
  display: flex;
  align-items: center;
  height: var(--header-height);
  padding: 0 max(var(--gap), 50vw - 700px);
  background: var(--surface);
  box-shadow: var(--shadow);
}

.brand {
  display: flex;
  align-items: center;
  gap: 10px;
  margin-right: 20px;
  color: var(--text);
  font-size: 1.4rem;
  font-weight: 600;
  letter-spacing: -0.01em;
  text-decoration: none;
}

.brand .muted {
  font-weight: 400;
}

nav {
  display: flex;
  flex: 1;
  align-self: stretch;
}

nav a {
  display: flex;
  align-items: center;
  padding: 0 clamp(8px, 4vw - 32px, 14px);
  color: var(--muted);
  font-weight: 500;
  text-decoration: none;
  white-space: nowrap;
}

nav a:hover,
nav a.here {
  color: var(--text);
}

nav a.here {
  box-shadow: inset 0 -3px var(--accent);
}

.signal {
  flex: none;
  width: 8px;
  height: 8px;
  margin-right: 10px;
  border-radius: 50%;
  background: var(--warn);
}

.signal.online {
  background: var(--good);
}

/* A long name gives way to the sections. */
.button:has(> bdi) {
  min-width: 0;
}

.who {
  max-width: 12em;
  overflow: hidden;
  color: var(--text);
  text-overflow: ellipsis;
  white-space: nowrap;
}

.menu {
  display: none;
}

@media (max-width: 1000px) {
  .menu.button {
    display: inline-flex;
    margin-right: auto;
    color: var(--text);
  }

  nav {
    position: absolute;
    inset: 100% 0 auto;
    z-index: 9;
    display: none;
    border-top: 1px solid var(--border);
    background: var(--surface);
    box-shadow: var(--shadow);
  }

  nav.open {
    display: grid;
  }

  nav a {
    min-height: 46px;
    padding-inline: 20px;
    outline-offset: -2px;
  }

  nav a.here {
    box-shadow: inset 3px 0 var(--accent);
  }
}

@media (max-width: 760px) {
  .brand {
    margin-right: 4px;
  }

  .brand > span,
  .who {
    position: absolute;
    width: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }

  .button.quiet {
    padding-inline: clamp(6px, 1.6vw, 12px);
  }

  .signal {
    margin-right: 4px;
  }
}
</style>
