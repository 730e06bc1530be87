<script lang="ts">
  import type { SampleProject } from '../../backend/bindings';
  import { newProject } from '../../features/files/files.svelte';

  let { sample }: { sample: SampleProject } = $props();

  const { name, title, summary, picture } = $derived(sample);
  const [heading, ...rest] = $derived(title.split(': '));
</script>

<button class="item" data-sample={name} title={summary} onclick={() => newProject(name)}>
  <svg viewBox="0 0 120 64" aria-hidden="true">
    <path class="wash" d={picture.wash} /><path class="line" d={picture.line} /><path d={picture.solid} />
  </svg>
  <span><strong>{heading}</strong><br /><span class="hint">{rest.join(': ')}</span></span>
</button>

<style>
  button {
    flex-direction: column;
    align-items: stretch;
    gap: var(--space-1);
    padding: var(--space-2) var(--space-3);
    border: 1px solid var(--border-strong);
    border-radius: var(--radius-lg);
  }
  svg {
    align-self: start;
    height: 52px;
    margin-left: -6px;
    fill: var(--accent);
  }
  .wash {
    opacity: 0.2;
  }
  .line {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
