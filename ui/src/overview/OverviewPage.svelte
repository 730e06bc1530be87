<script lang="ts">
  import { ACTIONS } from '../app/actions';
  import PageHeader from '../app/PageHeader.svelte';
  import Button from '../design/Button.svelte';
  import Empty from '../design/Empty.svelte';
  import * as icons from '../design/icons';
  import { KIND_ICONS } from '../project/kinds';
  import { navigation } from '../project/navigation.svelte';
  import { preview } from '../project/preview.svelte';
  import { project } from '../project/project.svelte';
  import { addThing } from '../project/things';
  import TargetLine from '../targets/TargetLine.svelte';
  import Problems from './Problems.svelte';

  const { outline } = $derived(project);
  const tiles = $derived(
    (['table', 'curve'] as const).flatMap((kind) => outline[`${kind}s`].map((item) => ({ ...item, kind }))),
  );
  const isEmpty = $derived(
    tiles.length + outline.constants.length + outline.rules.length + outline.targets.length === 0,
  );
  // What does not hold comes first.
  const targets = $derived(
    preview.targets.toSorted((a, b) => Number(a.status === 'met') - Number(b.status === 'met')),
  );
</script>

<PageHeader icon={icons.OverviewIcon} title="Overview" />

{#if isEmpty}
  <Empty
    icon={icons.OverviewIcon}
    title="An empty project"
    text="Tables hold your items and monsters, curves your XP and stats, and targets what must stay true. Start with any of them."
  >
    <Button look="primary" icon={icons.ImportIcon} onclick={ACTIONS.import.run}>Import a spreadsheet</Button>
    <Button icon={icons.TableIcon} onclick={() => addThing('table')}>New table</Button>
    <Button icon={icons.CurveIcon} onclick={() => addThing('curve')}>New curve</Button>
  </Empty>
{:else}
  <div class="sheet">
    <div>
      <div class="row">
        <h2 class="title clip">{outline.title}</h2>
        <Button small icon={icons.RenameIcon} title="Edit the name and note" onclick={ACTIONS.settings.run} />
      </div>
      <p class="soft note">{outline.note}</p>
    </div>

    {#if outline.problems.length > 0}<Problems problems={outline.problems} />{/if}

    <section class="stack">
      <h2 class="heading">Targets</h2>
      <ul class="card targets">
        {#each targets as target (target.id)}
          <li>
            <button class="item" onclick={() => navigation.go({ kind: 'target', id: target.id })}>
              <TargetLine {target} />
            </button>
          </li>
        {:else}
          <li class="row none">
            <span class="grow soft">
              A target says what must stay true, and each edit shows whether it does.
            </span>
            <Button icon={icons.AddIcon} onclick={() => addThing('target')}>Add a target</Button>
          </li>
        {/each}
      </ul>
    </section>

    <section class="stack">
      {#if tiles.length > 0}<h2 class="heading">Tables and curves</h2>{/if}
      <ul class="tiles">
        {#each tiles as { kind, id, name, summary } (id)}
          {const Glyph = $derived(KIND_ICONS[kind])}
          <li>
            <button class="item" onclick={() => navigation.go({ kind, id })}>
              <Glyph color="var(--accent-ink)" />
              <span class="grow">
                <strong class="clip">{name}</strong><span class="hint clip">{summary}</span>
              </span>
            </button>
          </li>
        {/each}
      </ul>
    </section>
  </div>
{/if}

<style>
  .title {
    font-size: var(--text-xl);
    letter-spacing: -0.01em;
  }
  .note {
    max-width: 760px;
    margin-top: var(--space-1);
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
  section {
    gap: var(--space-2);
  }
  .tiles {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(236px, 1fr));
    gap: var(--space-2);
  }
  .tiles .item {
    gap: var(--space-3);
    padding: var(--space-2) var(--space-4);
    border: var(--line);
    border-radius: var(--radius-lg);
  }
  .tiles .clip {
    display: block;
  }
  .tiles strong {
    font-weight: var(--medium);
  }
  .targets {
    overflow: hidden;
  }
  .targets .item {
    height: 34px;
    padding: 0 var(--space-4);
    border-radius: 0;
  }
  .none {
    padding: var(--space-3) var(--space-4);
  }
</style>
