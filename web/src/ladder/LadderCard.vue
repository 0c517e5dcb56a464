<!-- A bot's place on its ladder, beside its code. -->
<script setup lang="ts">
import { computed, watch } from 'vue';
import { newestOf } from '../bots/hosting';
import type { Workbench } from '../bots/workbench';
import { t } from '../i18n';
import { entryLink, ladderLink } from './entries';
import LadderSwitch from './LadderSwitch.vue';
import { useBotOnLadder } from './useLadder';
import VersionVerdict from './VersionVerdict.vue';

const { bench } = defineProps<{ bench: Workbench }>();

const standing = useBotOnLadder(bench.bot.game, bench.bot.player.id);
const [isEntered, version] = [computed(() => bench.bot.ladder), computed(() => newestOf(bench.bot).version)];
const newest = computed(() => standing.data?.versions.find(({ entry }) => entry.version === version.value));
watch([isEntered, version], standing.retry);
</script>

<template>
  <section class="card padded stack">
    <div class="spread row">
      <h2>{{ t('shell.ladder') }}</h2>
      <RouterLink v-if="isEntered && standing.data" :to="ladderLink(bench.bot.game)">{{ t('ladder.see') }}</RouterLink>
    </div>
    <LadderSwitch :bot="bench.bot" :ladder="standing.data?.ladder" @change="bench.update" />
    <p v-if="!isEntered" class="muted">{{ t('ladder.whyEnter') }}</p>
    <template v-else-if="newest">
      <p v-if="newest.entry.forfeits" class="bad">{{ t('ladder.forfeits', newest.entry.forfeits) }}</p>
      <VersionVerdict v-if="newest.comparisons[0]" :entry="newest.entry" :comparison="newest.comparisons[0]" />
      <p v-else class="muted">{{ t('ladder.saveAnother') }}</p>
      <p>
        <RouterLink :to="entryLink(bench.bot.game, bench.bot.player.id)">{{ t('ladder.details') }}</RouterLink>
      </p>
    </template>
    <p v-if="isEntered && standing.error" class="fine">{{ t('ladder.status.stale') }}</p>
  </section>
</template>
