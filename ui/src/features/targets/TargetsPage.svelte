<script lang="ts">
  import Button from '../../design/Button.svelte';
  import Empty from '../../design/Empty.svelte';
  import { AddIcon, TargetIcon } from '../../design/icons';
  import Segmented from '../../design/Segmented.svelte';
  import PageHeader from '../../page/PageHeader.svelte';
  import { navigation } from '../../project/navigation.svelte';
  import { preview } from '../../project/preview.svelte';
  import { project } from '../../project/project.svelte';
  import ThingLine from '../../project/ThingLine.svelte';
  import { addThing } from '../../project/things';
  import { SolverPage, SweepPage } from '../tuning';
  import OddsPage from './OddsPage.svelte';
  import TargetDetails from './TargetDetails.svelte';
  import TargetLine from './TargetLine.svelte';

  const VIEWS = [
    { value: 'list', label: 'List', help: 'What must stay true as the game changes' },
    { value: 'solver', label: 'Solver', help: 'The smallest change that meets your targets' },
    { value: 'sweeps', label: 'Sweeps', help: 'How a number follows one input, or two' },
    { value: 'odds', label: 'Odds', help: 'What a drop or an upgrade takes, for the lucky and the unlucky' },
  ] as const;

  const shown = $derived(navigation.page.tool ?? 'list');
  const { targets } = $derived(project.outline);
  const groups = $derived([...new Set(targets.map(({ group }) => group))]);

  $effect(() => {
    const id = navigation.thing?.id;
    navigation.selection = id ? { subject: { type: 'thing', id } } : {};
  });
</script>

<PageHeader icon={TargetIcon} title="Targets" summary={VIEWS.find(({ value }) => value === shown)?.help}>
  <Segmented
    label="View"
    options={[...VIEWS]}
    bind:value={
      () => shown, (tool) => navigation.go({ kind: 'target', tool: tool === 'list' ? undefined : tool })
    }
  />
  <Button look="quiet" icon={AddIcon} title="Add a target" onclick={() => addThing('target')}>Target</Button>
</PageHeader>

{#if shown === 'solver'}
  <SolverPage />
{:else if shown === 'sweeps'}
  <SweepPage />
{:else if shown === 'odds'}
  <OddsPage />
{:else if targets.length === 0}
  <Empty
    icon={TargetIcon}
    title="No targets yet"
    text="A target is a number and the band that it must stay in, such as “a wolf dies in 3 to 5 hits”. Each edit shows whether it still holds."
  >
    <Button look="primary" icon={AddIcon} onclick={() => addThing('target')}>Add a target</Button>
  </Empty>
{:else}
  <div class="sheet">
    {#each groups as group (group)}
      <section class="stack gap-2">
        {#if groups.length > 1 || group}<h2 class="heading">{group || 'Other'}</h2>{/if}
        <ul class="card">
          {#each targets.filter((target) => target.group === group) as target (target.id)}
            <ThingLine thing={{ kind: 'target', id: target.id, name: target.name }}>
              {#snippet line(toggle)}
                <button class="row grow" onclick={toggle}>
                  <TargetLine target={preview.targets.find(({ id }) => id === target.id) ?? target} />
                </button>
              {/snippet}
              <TargetDetails {target} />
            </ThingLine>
          {/each}
        </ul>
      </section>
    {/each}
  </div>
{/if}

<style>
  button {
    align-self: stretch;
  }
</style>
