<!-- The form of a column or of the table, beside the grid so that its effect is in sight. -->
<script lang="ts">
  import Button from '../design/Button.svelte';
  import { CloseIcon, DeleteIcon } from '../design/icons';
  import ThingForm from '../forms/ThingForm.svelte';
  import type { Thing } from '../project/kinds';
  import { deleteThing } from '../project/things';

  let { thing, close }: { thing: Thing; close: () => void } = $props();
  const title = $derived(thing.kind === 'column' ? 'Column' : 'Table');
</script>

<section aria-label="{title} settings">
  <header class="row">
    <h2 class="grow clip">{title} <span class="soft">{thing.name}</span></h2>
    <Button small icon={DeleteIcon} title="Delete {thing.kind}" onclick={() => deleteThing(thing)} />
    <Button small icon={CloseIcon} title="Close" onclick={close} />
  </header>
  <div class="stack">
    {#key thing.id}<ThingForm id={thing.id} />{/key}
  </div>
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    width: 320px;
    border-left: var(--line);
  }
  header {
    flex: none;
    gap: 2px;
    height: 32px;
    padding: 0 var(--space-2) 0 var(--space-4);
    border-bottom: var(--line);
    background: var(--sunken);
    font-size: var(--text-sm);
  }
  .soft {
    font-weight: normal;
  }
  .stack {
    padding: var(--space-3) var(--space-4) var(--space-4);
    overflow: hidden auto;
  }
</style>
