<!-- Under a formula: what is wrong with it, or else what it gives. -->
<script lang="ts">
  import type { Diagnostic, Sample } from '../backend/bindings';
  import Notice from '../design/Notice.svelte';
  import { shownText } from '../lib/numbers';

  interface Props {
    diagnostics: Diagnostic[];
    samples: Sample[];
    error: string | null;
    stale: boolean;
    mend: (diagnostic: Diagnostic) => void;
  }

  let { diagnostics, samples, error, stale, mend }: Props = $props();

  const isBroken = $derived(diagnostics.some(({ is_error }) => is_error));
  const failure = $derived(
    error ?? samples.flatMap(({ value }) => (value.type === 'error' ? [value.message] : []))[0],
  );
</script>

{#each diagnostics.slice(0, 3) as diagnostic, index (index)}
  <Notice tone={diagnostic.is_error ? 'bad' : 'warn'}>
    {diagnostic.message}
    {#if diagnostic.replacement !== null}
      <!-- The editor keeps the focus, so that mending is stored as one change with the typing. -->
      <button
        class="pill medium"
        type="button"
        onmousedown={(event) => event.preventDefault()}
        onclick={() => mend(diagnostic)}
      >
        Use <code>{diagnostic.replacement}</code>
      </button>
    {/if}
  </Notice>
{/each}
{#if !isBroken && failure}
  <Notice>{failure}</Notice>
{:else if !isBroken && samples.length > 0}
  <p class="hint" aria-label="Preview" aria-busy={stale}>
    {#each samples as sample, index (index)}
      <span class="clip figure">
        {sample.label || '='} <strong>{shownText(sample.value) || 'blank'}</strong>
      </span>
    {/each}
  </p>
{/if}

<style>
  p {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--space-3);
  }
  strong {
    color: var(--ink);
    font-weight: var(--medium);
  }
</style>
