<script lang="ts">
  import type { RecentProject } from '../../backend/bindings';
  import { FileIcon } from '../../design/icons';
  import Logo from '../../design/Logo.svelte';
  import Notice from '../../design/Notice.svelte';
  import { opening, openProject } from '../../features/files/files.svelte';
  import { shortcutLabel } from '../../lib/keys';
  import { query } from '../../project/query.svelte';
  import { ACTIONS } from '../actions';
  import SampleCard from './SampleCard.svelte';

  const screen = query('start_screen', () => ({}));
  const error = $derived(opening.error ?? screen.failure?.message);

  // Read by the launch benchmark.
  $effect(() => {
    if (screen.value) requestAnimationFrame(() => performance.mark('usable'));
  });

  const WAYS = [
    { ...ACTIONS.new, label: 'New project' },
    { ...ACTIONS.open, label: 'Open a project' },
    { ...ACTIONS.import, label: 'Import a spreadsheet' },
    { ...ACTIONS.help, label: 'Read the manual' },
  ];
</script>

{#snippet line({ path, name, folder }: RecentProject)}
  <li>
    <button class="item medium" title={path} onclick={() => openProject(path)}>
      <FileIcon /><span class="clip name">{name}</span><span class="grow clip hint right">{folder}</span>
    </button>
  </li>
{/snippet}

<main aria-label="Start">
  <div class="intro">
    <Logo size={56} />
    <h1>Prumo</h1>
    <p class="soft">
      Balance your game in one model.<br />Change a number, and see what follows.
    </p>
    <ul class="bleed">
      {#each WAYS as way (way.label)}
        <li>
          <button class="item medium" onclick={way.run}>
            <way.icon /><span class="grow">{way.label}</span><kbd>{shortcutLabel(way.keys)}</kbd>
          </button>
        </li>
      {/each}
    </ul>
    <p class="hint">Or drop a project, a spreadsheet or a game's data on this window.</p>
    {#if screen.value}
      <section class="stack" aria-label="Recent projects">
        <h2 class="heading">Recent projects</h2>
        <ul class="bleed">
          {#each screen.value.recent as it (it.path)}
            {@render line(it)}
          {:else}
            <li class="hint none">
              The projects that you open will be here. New ones are kept in {screen.value.folder}.
            </li>
          {/each}
        </ul>
      </section>
      {#if screen.value.lost.length > 0}
        <section class="stack" aria-label="Deleted or moved projects">
          <h2 class="heading">Deleted or moved, with backups</h2>
          <ul class="bleed">
            {#each screen.value.lost as it (it.path)}{@render line(it)}{/each}
          </ul>
        </section>
      {/if}
    {/if}
  </div>

  <div class="lists">
    {#if error}<Notice boxed>{error}</Notice>{/if}
    {#if screen.value}
      <section class="stack" aria-label="Samples">
        <h2 class="text-lg">Start from a sample</h2>
        {#each new Set(screen.value.samples.map(({ genre }) => genre)) as genre (genre)}
          <h3 class="heading">{genre}</h3>
          <div class="samples">
            {#each screen.value.samples.filter((it) => it.genre === genre) as sample (sample.name)}
              <SampleCard {sample} />
            {/each}
          </div>
        {/each}
      </section>
    {/if}
  </div>
</main>

<style>
  main {
    display: grid;
    grid-template-columns: 34% minmax(0, 1fr);
    height: 100%;
  }
  main > div {
    display: flex;
    flex-direction: column;
    padding: clamp(24px, 50vh - 300px, 18vh) 56px var(--space-6);
    overflow: hidden auto;
  }
  .intro {
    padding-left: max(56px, 34vw - 380px);
  }
  h1 {
    margin: var(--space-4) 0 var(--space-1);
    font-size: 30px;
    letter-spacing: -0.02em;
  }
  .intro .soft {
    font-size: 14px;
  }
  .intro section {
    gap: var(--space-1);
    margin-top: var(--space-6);
  }
  .intro > :global(*) {
    flex: none;
  }
  .intro > ul {
    margin-block: var(--space-5) var(--space-3);
  }
  li .item {
    gap: 10px;
    height: 34px;
  }
  .lists {
    gap: var(--space-6);
    border-left: var(--line);
    background: var(--surface);
  }
  main > .lists {
    padding: clamp(24px, 50vh - 400px, 12vh) var(--space-6) var(--space-6);
  }
  .lists > :global(*) {
    flex: none;
    gap: var(--space-2);
    max-width: 900px;
  }
  h3 {
    margin-top: var(--space-1);
  }
  .samples {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: var(--space-2);
  }
  .none {
    padding: 0 var(--space-2);
    overflow-wrap: anywhere;
  }
</style>
