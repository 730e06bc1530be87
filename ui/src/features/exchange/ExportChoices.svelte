<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ExportFormat, ExportOption, ExportSource } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import Picker from '../../design/Picker.svelte';
  import Segmented from '../../design/Segmented.svelte';
  import { KIND_ICONS } from '../../project/kinds';
  import { query } from '../../project/query.svelte';
  import Chips from './Chips.svelte';
  import type { Choice } from './choice';

  interface Props {
    choice: Choice;
    formats: ExportFormat[];
    onchange: (choice: Choice) => unknown;
    /** More lines, each a label and a control. */
    children?: Snippet;
  }

  let { choice, formats, onchange, children }: Props = $props();

  const everything = query('export_sources', () => ({}));
  let isChoosingColumns = $state(false);

  const format = $derived(formats.find(({ name }) => name === choice.format));
  const heldBy = (format?: ExportFormat) =>
    (everything.value ?? []).filter(({ kind }) => format?.kinds.includes(kind));
  const sources = $derived(heldBy(format));
  const isChosen = (id: string) => choice.things.includes(id);
  const tables = $derived(
    sources.filter(({ id, columns }) => columns.length > 0 && (choice.things.length === 0 || isChosen(id))),
  );

  const change = (part: Partial<Choice>) => onchange({ ...choice, ...part });

  function thingChip(label: string, kind: ExportSource['kind'], ids: string[]) {
    const on = ids.some(isChosen);
    const things = on ? choice.things.filter((id) => !ids.includes(id)) : [...choice.things, ...ids];
    return { label, icon: KIND_ICONS[kind], on, toggle: () => change({ things }) };
  }

  const thingChips = $derived.by(() => {
    const constants = sources.filter(({ kind }) => kind === 'constant').map(({ id }) => id);
    return [
      { label: 'Everything', on: choice.things.length === 0, toggle: () => change({ things: [] }) },
      ...sources.filter(({ kind }) => kind !== 'constant').map((it) => thingChip(it.name, it.kind, [it.id])),
      ...(constants.length > 0 ? [thingChip('Constants', 'constant', constants)] : []),
    ];
  });

  /** A table that keeps every column lists none, so that one added later is exported too. */
  function columnChips(table: ExportSource) {
    const all = table.columns.map(({ value }) => value);
    const listed = all.filter((id) => choice.columns.includes(id));
    const kept = listed.length > 0 ? listed : all;
    const others = choice.columns.filter((id) => !all.includes(id));
    return table.columns.map(({ value, label }) => {
      const on = kept.includes(value);
      const next = on ? kept.filter((id) => id !== value) : [...kept, value];
      const columns = next.length === all.length ? others : [...others, ...next];
      return { label, on, toggle: () => next.length > 0 && change({ columns }) };
    });
  }

  function pickFormat(name: string) {
    const held = heldBy(formats.find((format) => format.name === name)).map(({ id }) => id);
    change({ format: name, options: [], things: choice.things.filter((id) => held.includes(id)) });
  }

  const chosenIn = ({ choices }: ExportOption) =>
    (choices.find(({ value }) => choice.options.includes(value)) ?? choices[0])?.value;

  function pickOption(option: ExportOption, word = '') {
    change({ options: [...choice.options.filter((other) => other !== chosenIn(option)), word] });
  }
</script>

<div class="choices">
  <span class="soft">Format</span>
  <div>
    <Picker
      label="Format"
      options={formats.map(({ name, label, rewrites_originals }) => ({
        value: name,
        label: rewrites_originals ? `${label} (write back)` : label,
      }))}
      value={choice.format}
      onpick={pickFormat}
    />
    <p class="hint">{format?.summary}</p>
  </div>
  {#each format?.options ?? [] as option (option.label)}
    <span class="soft">{option.label}</span>
    <Segmented
      label={option.label}
      options={option.choices}
      bind:value={() => chosenIn(option), (word) => pickOption(option, word)}
    />
  {/each}
  <span class="soft">What</span>
  <Chips label="What to export" chips={thingChips} />
  {#if isChoosingColumns || choice.columns.length > 0}
    {#each tables as table (table.id)}
      <span class="soft clip" title="Columns of {table.name}">{table.name}</span>
      <Chips label="Columns of {table.name}" chips={columnChips(table)} />
    {/each}
  {:else if tables.length > 0}
    <span class="soft">Columns</span>
    <div class="row">All <Button small onclick={() => (isChoosingColumns = true)}>Choose…</Button></div>
  {/if}
  {@render children?.()}
</div>

<style>
  .choices {
    display: grid;
    grid-template-columns: 84px minmax(0, 1fr);
    align-items: start;
    gap: var(--space-3) var(--space-2);
  }
  .choices > :global(span),
  .row {
    line-height: var(--control);
  }
  p {
    margin-top: var(--space-1);
  }
</style>
