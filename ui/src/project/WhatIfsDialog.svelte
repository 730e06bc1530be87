<script lang="ts">
  import { onDestroy } from 'svelte';
  import Button from '../design/Button.svelte';
  import Dialog from '../design/Dialog.svelte';
  import { count } from '../lib/numbers';
  import { project } from './project.svelte';

  let { answer, close }: { answer: (goesOn: boolean) => void; close: () => void } = $props();

  const whatIfs = project.outline.review.what_ifs ?? [];
  let name = $state('');
  let goesOn = false;

  onDestroy(() => answer(goesOn));

  function goOn() {
    goesOn = true;
    close();
  }

  const run = () =>
    project.edit('add_variant', { name: name.trim(), note: '', from: { type: 'current' } }).then(goOn);
</script>

<Dialog
  title="Keep {count(whatIfs.length, 'what-if')}?"
  action={{ label: 'Keep as a variant', run, disabled: !name.trim() }}
  {close}
>
  <p class="soft">What-ifs are not stored, and end here unless a variant keeps them.</p>
  <code class="clip" title={whatIfs.slice(0, 20).join('\n')}>{whatIfs.slice(0, 20).join(', ')}</code>
  <input class="box" aria-label="Name" placeholder="Name of the variant" data-autofocus bind:value={name} />
  <div><Button onclick={goOn}>Drop the what-ifs</Button></div>
</Dialog>
