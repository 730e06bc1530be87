<script lang="ts">
  import type { VariantView } from '../../backend/bindings';
  import Dialog from '../../design/Dialog.svelte';
  import Finder from '../../design/Finder.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';

  let { variant, close }: { variant: VariantView; close: () => void } = $props();

  let search = $state('');
  let picked = $state<string>();
  let text = $state('');
  let field = $state<HTMLInputElement>();

  const found = query('references', () => ({ text: search }));
  const reference = $derived(picked ?? search);

  const run = () => project.edit('set_override', { variant: variant.id, reference, text }).then(close);
</script>

<Dialog
  title="Add a value to {variant.name}"
  action={{ label: 'Add', run, disabled: !reference }}
  isStale={found.stale}
  {close}
>
  <Finder
    label="Find a value"
    placeholder="A constant, a curve’s setting or a cell: wolf hp"
    height={196}
    bind:text={search}
    entries={found.value}
    isStale={found.stale}
    onpoint={(entry) => (picked = entry)}
    onpick={() => field?.focus()}
  >
    {#snippet line(entry)}<code class="clip">{entry}</code>{/snippet}
  </Finder>
  <label class="row">
    <code class="grow clip">{reference}</code>
    <input
      class="box"
      aria-label="Value"
      placeholder="Value in the variant"
      bind:this={field}
      bind:value={text}
    />
  </label>
</Dialog>
