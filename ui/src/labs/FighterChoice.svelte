<script lang="ts">
  import type { Fighter, UnitTable } from '../backend/bindings';
  import Picker from '../design/Picker.svelte';
  import NumberInput from './NumberInput.svelte';

  interface Props {
    label: string;
    tables: UnitTable[];
    fighter: Fighter;
    onchange: (fighter: Fighter) => void;
  }

  let { label, tables, fighter, onchange }: Props = $props();
  const table = $derived(tables.find(({ rows }) => rows.some(({ value }) => value === fighter.row)));

  function pickTable(id: string) {
    const row = tables.find((it) => it.id === id)?.rows[0]?.value;
    if (row && id !== table?.id) onchange({ ...fighter, row });
  }
</script>

<div class="fighter">
  <span class="hint">{label}</span>
  <div class="pickers">
    <Picker
      label="{label}'s table"
      options={tables.map(({ id, name }) => ({ value: id, label: name }))}
      value={table?.id ?? ''}
      onpick={pickTable}
    />
    <Picker
      {label}
      options={table?.rows ?? []}
      value={fighter.row}
      onpick={(row) => onchange({ ...fighter, row })}
    />
    <NumberInput
      label="{label}'s level"
      placeholder="Level"
      value={fighter.level}
      onchange={(level) => onchange({ ...fighter, level })}
    />
  </div>
</div>

<style>
  .fighter {
    flex: 1 1 280px;
    min-width: 0;
  }
  .pickers {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1.1fr) auto;
    gap: var(--space-1);
  }
</style>
