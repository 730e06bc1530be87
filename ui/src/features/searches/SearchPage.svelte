<!-- A search for the best builds, or matchups: the settings, and under them what they find. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import PageHeader from '../../page/PageHeader.svelte';
  import { KIND_ICONS, type Thing } from '../../project/kinds';
  import { navigation } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import Blocks from '../../report/Blocks.svelte';
  import { Host } from '../../report/host.svelte';
  import { study } from '../../simulation/study.svelte';
  import StudyStatus from '../../simulation/StudyStatus.svelte';
  import Setting from './Setting.svelte';

  let { thing }: { thing: Thing } = $props();

  const host = new Host(untrack(() => thing.id));
  const form = query('search_form', () => ({ id: thing.id }));
  const found = study('search_report', () => ({ id: thing.id, options: host.options }));
  const { searches, matchups } = $derived(project.outline);

  $effect(() => {
    navigation.selection = { thing };
  });
</script>

<PageHeader
  icon={KIND_ICONS[thing.kind]}
  title={thing}
  summary={[...searches, ...matchups].find(({ id }) => id === thing.id)?.summary}
/>

<div class="sheet">
  <div class="stack settings">
    {#each form.value ?? [] as { label, settings, buttons }, at (at)}
      <div class="line" role="group" aria-label={label}>
        {#each settings as setting (setting.field.key)}<Setting id={thing.id} {setting} />{/each}
        {#if buttons.length > 0}
          <div class="row buttons">
            <Blocks blocks={buttons.map((it) => ({ type: 'button', ...it }))} {host} />
          </div>
        {/if}
      </div>
    {/each}
  </div>
  <StudyStatus study={found}>
    {#if found.value?.status.length && !found.failure}
      <div class="row" aria-label="Coverage" aria-busy={found.stale}>
        <Blocks blocks={found.value.status} {host} />
      </div>
    {/if}
  </StudyStatus>
  {#if found.value && !found.failure}
    <div class="stack found" aria-busy={found.stale}><Blocks blocks={found.value.blocks} {host} /></div>
  {/if}
</div>

<style>
  .sheet {
    gap: var(--space-2);
    padding: var(--space-3) max(var(--space-4), 50% - 600px);
  }
  .settings {
    flex: none;
    gap: var(--space-2);
    padding-bottom: var(--space-3);
    border-bottom: var(--line);
  }
  .line {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: var(--space-1) var(--space-2);
  }
  .buttons {
    justify-content: flex-end;
    align-self: end;
    gap: 0;
    min-width: 52px;
    height: var(--control);
  }
  .found {
    flex: none;
    gap: var(--space-3);
  }
</style>
