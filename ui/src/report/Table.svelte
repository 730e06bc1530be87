<script lang="ts">
  import type { Block, ReportRow } from '../backend/bindings';
  import Blocks from './Blocks.svelte';
  import type { Host } from './host.svelte';

  let { label, rows, host }: { label: string; rows: ReportRow[]; host: Host } = $props();
</script>

<!-- A table may have thousands of plain cells, which need no component each. -->
{#snippet show(block: Block)}
  {#if block.type === 'text' && block.style === 'plain'}{block.text}{:else}<Blocks
      blocks={[block]}
      {host}
    />{/if}
{/snippet}

<div class="table flex-none">
  <table aria-label={label}>
    <tbody>
      {#each rows as { key, style, cells, action, is_picked }, index (index)}
        <tr class={[style, { picked: is_picked }]} data-key={key}>
          {#each cells as { content, span, is_number, is_strong }, at (at)}
            <svelte:element
              this={at === 0 || style === 'heading' ? 'th' : 'td'}
              class={{ 'number figure': is_number, strong: is_strong }}
              colspan={span > 1 ? span : null}
            >
              {#if action && at === 0}
                <button type="button" aria-pressed={is_picked} onclick={() => host.act(action)}>
                  {@render show(content)}
                </button>
              {:else}
                {@render show(content)}
              {/if}
            </svelte:element>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .table {
    overflow: auto hidden;
  }
  table {
    width: 100%;
    border-collapse: collapse;
  }
  tr + tr:not(.minor, .heading) {
    border-top: var(--line);
  }
  tr > * {
    height: 24px;
    padding: 2px 6px;
    font-weight: inherit;
    text-align: left;
  }
  tr:not(.heading) + .heading > * {
    padding-top: var(--space-3);
  }
  .number {
    text-align: right;
  }
  /* After leading numbers, the first text has all the room to spare. */
  table:has(th.number:first-child) tr > :nth-child(1 of :not(.number)) {
    width: 100%;
  }
  table:has(th.number:first-child) tr > :nth-child(2 of :not(.number)) {
    min-width: 12em;
  }
  [colspan] {
    text-align: center;
  }
  .number :global(.numeric-input) {
    margin-left: auto;
  }
  button {
    width: 100%;
    outline-offset: 2px;
  }
  button:hover {
    color: var(--accent-ink);
  }
  .strong {
    font-weight: var(--bold);
  }
  tr.strong {
    background: var(--hover);
  }
  .minor {
    color: var(--ink-soft);
    font-size: var(--text-sm);
  }
  .minor > :first-child {
    padding-left: var(--space-4);
  }
  .bad {
    color: var(--bad);
  }
  .picked {
    background: var(--accent-wash);
  }
</style>
