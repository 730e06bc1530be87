<!-- What every new scenario is asked: a name, above the engine's own questions. It opens what it made. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Edited } from '../backend/bindings';
  import { refusal } from '../backend/failure';
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';
  import { navigation } from '../project/navigation.svelte';

  interface Props {
    title: string;
    /** The name that it gets if none is typed. */
    placeholder: string;
    create: (name: string) => Promise<Edited>;
    isReady?: boolean;
    /** Each label, and then one control, or one for each of these columns. */
    children: Snippet;
    columns?: 1 | 2;
    note?: Snippet;
    close: () => void;
  }

  let { title, placeholder, create, isReady = true, children, columns = 1, note, close }: Props = $props();

  let name = $state('');
  let error = $state<string | null>(null);

  function open({ created }: Edited) {
    close();
    if (created) navigation.go({ kind: 'scenario', id: created });
  }

  async function run() {
    error = await refusal(create(name).then(open));
  }
</script>

<Dialog {title} {close} width={360 + 100 * columns} action={{ label: 'Create', run, disabled: !isReady }}>
  <div class="questions" style:--columns={columns}>
    <span class="heading">Name</span>
    <input
      class="box wide"
      aria-label="Name"
      {placeholder}
      spellcheck="false"
      data-autofocus
      bind:value={name}
    />
    {@render children()}
  </div>
  {#if error}<Notice>{error}</Notice>{:else}{@render note?.()}{/if}
</Dialog>

<style>
  .questions {
    display: grid;
    grid-template-columns: auto repeat(var(--columns), minmax(0, 1fr));
    align-items: center;
    gap: var(--space-2) var(--space-3);
  }
  .questions > :global(.wide) {
    grid-column: 2 / -1;
  }
</style>
