<script lang="ts">
  import { onDestroy } from 'svelte';
  import { refusal } from '../backend/failure';
  import Button from '../design/Button.svelte';
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';
  import { count } from '../lib/numbers';
  import { project } from './project.svelte';

  let { answer, close }: { answer: (goesOn: boolean) => void; close: () => void } = $props();

  const whatIfs = project.outline.review.what_ifs ?? [];
  let name = $state('');
  let error = $state<string | null>(null);
  let goesOn = false;

  onDestroy(() => answer(goesOn));

  function goOn() {
    goesOn = true;
    close();
  }

  async function run() {
    const variant = { name: name.trim(), note: '', from: { type: 'current' } } as const;
    error = await refusal(project.edit('add_variant', variant));
    if (!error) goOn();
  }
</script>

<Dialog
  title="Keep {count(whatIfs.length, 'what-if')}?"
  action={{ label: 'Keep as a variant', run, disabled: !name.trim() }}
  {close}
>
  <p class="soft">What-ifs are not stored, and end here unless a variant keeps them.</p>
  <code class="clip" title={whatIfs.slice(0, 20).join('\n')}>{whatIfs.slice(0, 20).join(', ')}</code>
  <input
    class={['box', { invalid: error }]}
    aria-label="Name"
    placeholder="Name of the variant"
    data-autofocus
    bind:value={name}
  />
  {#if error}<Notice>{error}</Notice>{/if}
  <div><Button onclick={goOn}>Drop the what-ifs</Button></div>
</Dialog>
