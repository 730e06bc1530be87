<!-- A dialog whose lines the backend lays out, anew after each answer. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Failure, Questions } from '../backend/bindings';
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';
  import Blocks from './Blocks.svelte';
  import type { Host } from './host.svelte';

  interface Props {
    title: string;
    asked: { value?: Questions; failure?: Failure };
    host: Host;
    run: () => Promise<void>;
    close: () => void;
    /** A line to go first. */
    children?: Snippet;
  }

  let { title, asked, host, run, close, children }: Props = $props();

  const questions = $derived(asked.value);
</script>

<Dialog {title} {close} width={640} action={{ label: 'Create', run, disabled: !questions?.can_create }}>
  <div class="questions">
    {@render children?.()}
    {#each questions?.lines ?? [] as [label, blocks], index (index)}
      <span class="heading">{label}</span>
      <div class="answers"><Blocks {blocks} {host} /></div>
    {/each}
  </div>
  {#if questions?.note}<Blocks blocks={[questions.note]} {host} />{/if}
  {#if asked.failure}<Notice>{asked.failure.message}</Notice>{/if}
</Dialog>

<style>
  .questions,
  .answers {
    display: grid;
    align-items: center;
    gap: var(--space-2) var(--space-3);
  }
  .questions {
    grid-template-columns: minmax(112px, auto) minmax(0, 1fr);
  }
  .answers {
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
  }
  .questions .answers > :global(.picker) {
    width: auto;
  }
  .answers:has(:global(.numeric-input)) {
    grid-auto-columns: 108px;
  }
  .answers :global(.numeric-input) {
    width: 108px;
  }
  /* Level with the controls, and not with the labels above them. */
  .heading:has(+ .answers > :global(.labelled)) {
    align-self: end;
    line-height: var(--control);
  }
</style>
