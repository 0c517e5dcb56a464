<!-- Entries of a ladder, with their intervals on one axis. The slot names each. -->
<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import { t } from '../i18n';
import PlaceBadge from '../ui/PlaceBadge.vue';
import type { Ladder, LadderEntry } from '../protocol';
import { isRated, keyOf, numberLabel, rangeLabel, ranksOf } from './entries';
import IntervalBar from './IntervalBar.vue';
import { scaleOf } from './scale';
import { useMovingRows } from './useMovingRows';

const { ladder, entries } = defineProps<{
  ladder: Ladder;
  /** Those to show, in order. */
  entries: LadderEntry[];
  /** The heading of the names. */
  heading: string;
  highlights: (entry: LadderEntry) => boolean;
}>();
defineSlots<{ default(props: { entry: LadderEntry }): unknown }>();

const scale = computed(() => scaleOf(entries));
const ranks = computed(() => ranksOf(ladder));
const rows = computed(() => entries.map((entry) => ({ entry, rank: ranks.value.get(keyOf(entry)) })));
useMovingRows(useTemplateRef('body'));
</script>

<template>
  <table class="ruled-table">
    <thead>
      <tr class="caption">
        <th class="rank"><abbr :title="t('players.rank')">#</abbr></th>
        <th>
          <div class="halves">{{ heading }}<IntervalBar :scale /></div>
        </th>
        <th class="rating">{{ t('players.rating') }}</th>
        <th class="games">{{ t('players.games') }}</th>
      </tr>
    </thead>
    <tbody ref="body">
      <tr
        v-for="{ entry, rank } in rows"
        :key="keyOf(entry)"
        :class="{ highlighted: highlights(entry), level: entry.level, older: !entry.newest }"
      >
        <td class="rank numeric">
          <PlaceBadge v-if="rank" :place="rank" />
          <span v-else class="muted">–</span>
        </td>
        <td>
          <div class="halves">
            <div class="names row">
              <slot :entry />
              <span v-if="entry.status === 'placing'" class="tag live">{{ t('ladder.placing') }}</span>
              <span v-else-if="entry.status === 'blocked'" class="tag" :title="entry.problem ?? undefined">
                {{ t('ladder.blocked') }}
              </span>
            </div>
            <IntervalBar :scale :entry />
          </div>
        </td>
        <td class="rating numeric">
          <template v-if="isRated(entry)">
            <strong>{{ numberLabel(entry.rating) }}</strong>
            <small class="muted">{{ rangeLabel(entry) }}</small>
          </template>
          <abbr v-else class="muted" :title="t('players.unrated')">–</abbr>
        </td>
        <td class="games numeric muted">{{ entry.games }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
th,
td {
  padding: 7px var(--gap) 7px 0;
  text-align: left;
}

td {
  height: 52px;
}

tr {
  --mark: var(--accent);
}

.level,
.older {
  --mark: var(--muted);
}

.highlighted {
  background: var(--accent-soft);
}

.halves {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
  align-items: center;
  gap: 2px 12px;
}

.names {
  gap: 0 6px;
}

.names :slotted(a) {
  min-width: 0;
  color: inherit;
  font-weight: 600;
  text-decoration: none;
  overflow-wrap: anywhere;
}

.older .names :slotted(a) {
  font-weight: 400;
}

.names :slotted(a:hover) {
  color: var(--accent);
  text-decoration: underline;
}

abbr {
  text-decoration: none;
}

small {
  display: block;
  font-size: 0.72rem;
  line-height: 1.2;
}

.rank {
  width: calc(28px + 2 * var(--gap));
  padding-inline: 0;
  text-align: center;
}

.rating,
.games {
  width: calc(84px + var(--gap));
  text-align: right;
  white-space: nowrap;
}

.games {
  width: calc(56px + var(--gap));
}

@media (max-width: 700px) {
  .halves {
    grid-template-columns: minmax(0, 1fr);
  }

  th {
    font-size: 0.75rem;
    letter-spacing: 0;
    text-transform: none;
    vertical-align: top;
  }

  /* There is room for every other label only. */
  th :deep(.label:nth-child(even)) {
    display: none;
  }

  .rating {
    width: calc(78px + var(--gap));
  }

  .games {
    width: calc(44px + var(--gap));
  }
}
</style>
