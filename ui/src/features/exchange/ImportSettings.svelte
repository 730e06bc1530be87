<!-- Each guess about the file, in a control that corrects it. -->
<script lang="ts">
  import type { ImportPreview } from '../../backend/bindings';
  import Advanced from '../../design/Advanced.svelte';
  import Picker from '../../design/Picker.svelte';
  import TextInput from '../../design/TextInput.svelte';
  import Toggle from '../../design/Toggle.svelte';
  import {
    DATE_ORDERS,
    ENCODINGS,
    including,
    MARKS,
    NEW_COLUMNS,
    SEPARATORS,
    SHAPES,
    today,
    type Choices,
  } from './importChoices';

  interface Props {
    preview: ImportPreview;
    choices: Choices;
    choose: (changes: Partial<Choices>) => void;
  }

  let { preview, choices, choose }: Props = $props();

  const ALL_SHEETS = '*';
  const plain = (value: string) => ({ value, label: value });

  const sheet = $derived(choices.sheet ?? preview.sheet);
  const isOne = $derived(sheet !== ALL_SHEETS);
  const hasCells = $derived(isOne && (preview.separator !== null || preview.range !== null));
  const shape = $derived(choices.shape ?? preview.shape);
  const encoding = $derived(choices.encoding ?? preview.encoding);
  const separator = $derived(choices.separator ?? preview.separator);
  const decimal = $derived(choices.decimal ?? preview.decimal);
  const columns = $derived(isOne ? preview.columns.filter((column) => column.column_type) : []);
  const key = $derived(choices.key ?? preview.key);
  const keys = $derived([
    ...(key.length > 1 ? [{ value: JSON.stringify(key), label: key.join(' + ') }] : []),
    ...columns.map(({ name }) => ({ value: JSON.stringify([name]), label: name })),
    { value: '[]', label: 'None: by their order' },
  ]);

  function reframe(changes: Partial<Choices>) {
    choose({ ...NEW_COLUMNS, ...changes });
    return Promise.resolve(true);
  }

  function setHeaderRow(text: string) {
    if (!/^\d{0,7}$/.test(text.trim())) return Promise.resolve(false);
    return reframe({ header_row: text.trim() ? Number(text) : undefined });
  }
</script>

{#snippet toggle(label: string, on: boolean, ontoggle: (on: boolean) => unknown)}
  <div class="row toggle"><span class="grow">{label}</span><Toggle {label} {on} {ontoggle} /></div>
{/snippet}

<div class="settings">
  {#if preview.sheets.length > 1}
    {const label = $derived(preview.workbook ? 'Sheet' : 'Table')}
    <span>{label}</span>
    <Picker
      {label}
      options={[...preview.sheets.map(plain), { value: ALL_SHEETS, label: 'All of them' }]}
      value={sheet ?? ''}
      onpick={(sheet) => reframe({ sheet, range: undefined, header_row: undefined, shape: undefined })}
    />
  {/if}
  {#if hasCells}
    <span>Cells</span>
    <TextInput
      label="Cells"
      value={choices.range ?? preview.range ?? ''}
      placeholder="All, or such as B2:F40"
      oncommit={(text) => reframe({ range: text.trim() || undefined })}
    />
    <span>Headings in row</span>
    <TextInput
      label="Headings in row"
      value={String(choices.header_row ?? preview.header_row ?? '')}
      unit="0 for none"
      oncommit={setHeaderRow}
    />
  {/if}
  {#if isOne && shape}
    <span>Make</span>
    <Picker label="Make" options={SHAPES} value={shape} onpick={(shape) => reframe({ shape })} />
  {/if}
  {#if columns.length > 0}
    <span>{shape === 'table' ? 'Key' : 'Levels'}</span>
    <Picker
      label="Key"
      options={keys}
      value={JSON.stringify(key)}
      onpick={(value) => choose({ key: JSON.parse(value) as string[] })}
    />
  {/if}
  {#if decimal}
    <span>Numbers</span>
    <Picker label="Numbers" options={MARKS} value={decimal} onpick={(decimal) => choose({ decimal })} />
  {/if}
  {#if choices.day_first !== undefined}
    <span>Dates</span>
    <Picker
      label="Dates"
      options={DATE_ORDERS}
      value={choices.day_first ? 'day' : 'month'}
      onpick={(order) => choose({ day_first: order === 'day' })}
    />
  {/if}
  {#if separator}
    <span>Separator</span>
    <Picker
      label="Separator"
      options={including(SEPARATORS, separator)}
      value={separator}
      onpick={(separator) => reframe({ separator })}
    />
  {/if}
  {#if encoding}
    <span>Encoding</span>
    <Picker
      label="Encoding"
      options={including(ENCODINGS, encoding)}
      value={encoding}
      onpick={(encoding) => reframe({ encoding })}
    />
  {/if}
  {#if isOne && shape === 'table' && (preview.items[0]?.is_new ?? choices.played_on)}
    {@render toggle('Playtest data', choices.played_on !== undefined, (on) =>
      choose({ played_on: on ? today() : undefined, key: undefined }),
    )}
  {/if}
  {#if preview.played_on ?? (preview.refusal && choices.played_on)}
    <span>Played on</span>
    <TextInput
      label="Played on"
      value={choices.played_on ?? ''}
      placeholder={preview.played_on ?? ''}
      oncommit={(text) => {
        choose({ played_on: text.trim() || undefined });
        return Promise.resolve(true);
      }}
    />
  {/if}
  {#if hasCells}
    {@render toggle('Swap rows and columns', choices.transposed, (transposed) =>
      reframe({ transposed, header_row: undefined }),
    )}
  {/if}
</div>

{#if preview.has_legacy_reading || choices.legacy}
  <Advanced>
    {@render toggle('Read as GDD Manager does', choices.legacy, (legacy) => choose({ legacy }))}
    <p class="hint">The preset becomes a formula that gives that tool's values.</p>
  </Advanced>
{/if}

<style>
  .settings {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: 6px var(--space-3);
  }
  span {
    color: var(--ink-soft);
  }
  .toggle {
    grid-column: 1 / -1;
    min-height: var(--control);
  }
</style>
