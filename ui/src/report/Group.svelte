<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { GroupLayout } from '../backend/bindings';

  let { layout, label, children }: { layout: GroupLayout; label: string; children: Snippet } = $props();
</script>

{#if layout === 'field'}
  <div class="labelled">
    <p class="hint clip">{label}</p>
    <div class="row">{@render children()}</div>
  </div>
{:else if layout === 'line'}
  <div class="line row" role="group" aria-label={label}>
    <span class="name clip" title={label}>{label}</span>
    {@render children()}
  </div>
{:else}
  <div class="group {layout}" role={label ? 'group' : null} aria-label={label || null}>
    {@render children()}
  </div>
{/if}

<style>
  .stack,
  .section {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: var(--space-1);
  }
  .section {
    padding-top: var(--space-2);
    border-top: var(--line);
  }
  .columns {
    display: grid;
    flex: none;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: var(--space-4);
  }
  .columns:has(:global(.takes-height)) {
    flex: 1 0 auto;
  }
  /* A picture stays in sight beside a long table. */
  .columns > :global(.table + .group) {
    position: sticky;
    top: 0;
    align-self: start;
  }
  .row > :global(.row:first-child) {
    flex: 1;
  }
  .wrap {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: var(--space-1) var(--space-3);
  }
  .wrap:has(> :global(.chip)) {
    gap: var(--space-1);
  }
  .line > .name {
    flex: 0 0 168px;
  }
  .line > :global(.picker) {
    flex: none;
  }
  /* What is said of the control takes the room that is left, so that the buttons stand in a column. */
  .line > :global(:is(p, code, .notice)) {
    flex: 1;
    min-width: 0;
    white-space: normal;
  }
  .line > :global(code) {
    color: var(--ink-soft);
    font-size: var(--text-xs);
  }
  .labelled {
    min-width: 0;
  }
  .labelled:has(:global(.picker)) {
    flex: 1 1 auto;
  }
  .labelled:has(:global(.typed)) {
    flex: 3 1 330px;
  }
  .labelled > .row {
    gap: var(--space-1);
  }
  .labelled :global(.picker) {
    flex: 1 1 auto;
    width: 96px;
  }
</style>
