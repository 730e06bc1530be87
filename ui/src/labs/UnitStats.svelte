<!-- A unit's stats as the rules see them. A click explains one. -->
<script lang="ts">
  import { view } from '../app/view.svelte';
  import type { Fighter, UnitStat } from '../backend/bindings';
  import Button from '../design/Button.svelte';
  import { numbers } from '../lib/numbers';
  import { navigation } from '../project/navigation.svelte';

  let { id, title, unit, stats }: { id: string; title: string; unit: Fighter; stats: UnitStat[] } = $props();

  let showsAll = $state(false);
  const others = $derived(stats.filter(({ is_read }) => !is_read).length);

  function explain(stat: string) {
    navigation.selection = { ...navigation.selection, subject: { type: 'stat', scenario: id, unit, stat } };
    view.inspector.value = true;
  }
</script>

<section aria-label={title}>
  <h3 class="heading">{title}</h3>
  <ul>
    {#each stats.filter(({ is_read }) => is_read || showsAll) as stat (stat.name)}
      <li data-stat={stat.name}>
        <button
          class={['item', { soft: !stat.is_read }]}
          title="Explain {stat.name}"
          onclick={() => explain(stat.name)}
        >
          <code class="grow clip">{stat.name}</code>
          <span class="figure">{numbers.full(stat.value, stat)}</span>
        </button>
      </li>
    {/each}
  </ul>
  {#if others > 0}
    <Button small look="quiet" onclick={() => (showsAll = !showsAll)}>
      {showsAll ? 'Only what it reads' : `${others} more`}
    </Button>
  {/if}
</section>

<style>
  section {
    min-width: 0;
  }
  h3 {
    padding: 3px var(--space-2);
  }
  .item {
    min-height: 24px;
  }
</style>
