<!-- Finds a number or a column to move. -->
<script lang="ts">
  import type { Tunable } from '../backend/bindings';
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';
  import { stepFocus } from '../lib/keys';
  import { numbers } from '../lib/numbers';
  import { KIND_ICONS } from '../project/kinds';
  import { query } from '../project/query.svelte';
  import { isSame } from './varying';

  interface Props {
    /** What these depend on is listed first. */
    targets: string[];
    taken: Tunable[];
    onpick: (tunable: Tunable) => void;
    close: () => void;
  }

  let { targets, taken, onpick, close }: Props = $props();

  let text = $state('');
  const found = query('tunables', () => ({ text, targets }));
  const offered = $derived(found.value?.filter((it) => !taken.some((other) => isSame(it, other))) ?? []);

  function pick(tunable: Tunable) {
    close();
    onpick(tunable);
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement))
      return stepFocus(event, 'input, .item');
    event.preventDefault();
    if (offered[0] && !found.stale) pick(offered[0]);
  }
</script>

<Dialog title="Choose what may move" {close}>
  <!-- svelte-ignore a11y_no_static_element_interactions (the keys come from the controls within) -->
  <div class="stack" {onkeydown}>
    <input
      class="box"
      aria-label="Find a number"
      placeholder="A constant, a setting, a column, or a row for its cells"
      spellcheck="false"
      data-autofocus
      bind:value={text}
    />
    <ul aria-label="Numbers" aria-busy={found.stale}>
      {#each offered as tunable (tunable.label)}
        {const Glyph = $derived(KIND_ICONS[tunable.kind])}
        <li>
          <button type="button" class="item" onclick={() => pick(tunable)}>
            <Glyph /><span class="grow clip">{tunable.label}</span>
            <span class="hint figure">
              {tunable.value === null ? 'whole column' : numbers.full(tunable.value, tunable)}
            </span>
          </button>
        </li>
      {:else}
        {#if found.value}<li class="hint">No typed-in number has that name.</li>{/if}
      {/each}
    </ul>
    {#if found.failure}<Notice>{found.failure.message}</Notice>{/if}
  </div>
</Dialog>

<style>
  ul {
    height: 308px;
    overflow: hidden auto;
  }
</style>
