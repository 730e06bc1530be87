<!-- Ticks the values of a column whose rows are shown. The grid follows each tick. -->
<script lang="ts">
  import Button from '../../design/Button.svelte';
  import Dialog from '../../design/Dialog.svelte';
  import { stepFocus } from '../../lib/keys';
  import { query } from '../../project/query.svelte';
  import type { Column } from './layout';
  import { toggled } from './look';
  import type { Sheet } from './sheet.svelte';

  let { sheet, column, close }: { sheet: Sheet; column: Column; close: () => void } = $props();

  let text = $state('');
  const listed = query('values', () => ({ column: column.id, text }));
  const ticked = $derived(sheet.look.only.find((only) => only.column === column.id)?.values ?? []);

  function keep(values: string[]) {
    const others = sheet.look.only.filter((only) => only.column !== column.id);
    sheet.restyle({ only: values.length > 0 ? [...others, { column: column.id, values }] : others });
  }
</script>

<Dialog title="Show only some of {column.name}" width={340} {close}>
  <div class="stack" role="presentation" onkeydown={(event) => stepFocus(event, 'input')}>
    <input
      class="box"
      aria-label="Find a value"
      placeholder="Find a value"
      data-autofocus
      bind:value={text}
    />
    <div class="values bleed scrolls" aria-busy={listed.stale}>
      {#each listed.value ?? [] as { value, detail }, index (index)}
        <label class="item">
          <input
            type="checkbox"
            checked={ticked.includes(value)}
            onchange={() => keep(toggled(ticked, value))}
          />
          <span class={['grow clip', { hint: !value }]}>{value || 'Blank'}</span>
          <span class="hint figure">{detail}</span>
        </label>
      {:else}
        {#if listed.value}<p class="hint item">No value holds this text.</p>{/if}
      {/each}
    </div>
  </div>
  <div class="row">
    <Button small onclick={() => keep(listed.value?.map(({ value }) => value) ?? [])}>Tick these</Button>
    <Button small disabled={ticked.length === 0} onclick={() => keep([])}>Show all</Button>
    <span class="grow"></span>
    <Button look="primary" onclick={close}>Done</Button>
  </div>
</Dialog>

<style>
  .values {
    max-height: 280px;
  }
</style>
