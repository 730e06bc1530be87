<!-- Each value that an import would replace, old beside new, and each row that it would remove. -->
<script lang="ts">
  import type { ImportChanges } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { numbers } from '../../lib/numbers';

  /** `short` leaves room for the rows below it. */
  let { changes, short }: { changes: ImportChanges; short: boolean } = $props();

  const PAGE = 200;
  let length = $state(PAGE);
  const shown = $derived(changes.listed.slice(0, length));
</script>

{#snippet value(text: string)}
  {#if text}{text}{:else}<span class="hint">blank</span>{/if}
{/snippet}

<div class={['card', { short }]}>
  <table aria-label="Changes">
    <thead>
      <tr>
        <th>{numbers.full(changes.count)} {changes.count === 1 ? 'change' : 'changes'}</th>
        <th>Now</th>
        <th>After the import</th>
      </tr>
    </thead>
    <tbody>
      {#each shown as change, index (index)}
        <tr>
          <td class="clip" title={change.place}>{change.place}</td>
          <td class="soft">{@render value(change.old)}</td>
          {#if change.new === null}
            <td class="removed">Removed</td>
          {:else}
            <td class="new">{@render value(change.new)}</td>
          {/if}
        </tr>
      {/each}
    </tbody>
  </table>
  {#if shown.length < changes.count}
    <p class="row">
      <span class="hint">The first {numbers.full(shown.length)}.</span>
      {#if shown.length < changes.listed.length}
        <Button small onclick={() => (length *= 4)}>Show more</Button>
      {/if}
    </p>
  {/if}
</div>

<style>
  .card {
    flex: none;
    overflow: clip;
  }
  .short {
    max-height: 190px;
    overflow: hidden auto;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th,
  td,
  p {
    padding: 3px var(--space-3);
    text-align: left;
  }
  th {
    position: sticky;
    top: 0;
    background: var(--sunken);
  }
  th,
  .new {
    font-weight: var(--medium);
  }
  td {
    border-top: var(--line);
    vertical-align: top;
    overflow-wrap: anywhere;
  }
  .removed {
    color: var(--bad);
  }
</style>
