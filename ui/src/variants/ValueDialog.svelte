<script lang="ts">
  import type { VariantView } from '../backend/bindings';
  import { refusal } from '../backend/failure';
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';
  import { project } from '../project/project.svelte';
  import { query } from '../project/query.svelte';

  let { variant, close }: { variant: VariantView; close: () => void } = $props();

  let search = $state('');
  let picked = $state<string>();
  let text = $state('');
  let error = $state<string | null>(null);
  let field = $state<HTMLInputElement>();

  const found = query('references', () => ({ text: search }));
  const offered = $derived(found.value ?? []);
  const reference = $derived(offered.find((it) => it === (picked ?? search)) ?? offered[0] ?? search);

  function step(event: KeyboardEvent) {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    picked = offered[offered.indexOf(reference) + by] ?? picked;
  }

  async function run() {
    error = await refusal(project.edit('set_override', { variant: variant.id, reference, text }));
    if (!error) close();
  }
</script>

<Dialog
  title="Add a value to {variant.name}"
  action={{ label: 'Add', run, disabled: found.stale || !reference }}
  {close}
>
  <input
    class="box"
    aria-label="Find a value"
    placeholder="A constant, a curve’s setting or a cell: wolf hp"
    spellcheck="false"
    data-autofocus
    bind:value={search}
    onkeydown={step}
  />
  <ul role="listbox" aria-label="Values">
    {#each offered as option (option)}
      <li>
        <button
          type="button"
          class="item"
          role="option"
          tabindex="-1"
          aria-selected={option === reference}
          {@attach (element) => void (option === reference && element.scrollIntoView({ block: 'nearest' }))}
          onclick={() => {
            picked = option;
            field?.focus();
          }}
        >
          <code class="clip">{option}</code>
        </button>
      </li>
    {:else}
      <li class="hint">Nothing has that name.</li>
    {/each}
  </ul>
  <label class="row">
    <code class="grow clip">{reference}</code>
    <input
      class={['box', { invalid: error }]}
      aria-label="Value"
      placeholder="Value in the variant"
      bind:this={field}
      bind:value={text}
    />
  </label>
  {#if error}<Notice>{error}</Notice>{/if}
</Dialog>

<style>
  ul {
    height: 196px;
    overflow: hidden auto;
  }
  [aria-selected='true'] {
    background: var(--accent-wash);
    color: var(--accent-ink);
  }
</style>
