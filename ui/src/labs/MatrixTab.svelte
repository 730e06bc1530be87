<script lang="ts">
  import { untrack } from 'svelte';
  import { view } from '../app/view.svelte';
  import type { LabPicture, MatrixChoices } from '../backend/bindings';
  import { call, pickFile } from '../backend/shell';
  import Button from '../design/Button.svelte';
  import { ExportIcon } from '../design/icons';
  import { reported, toasts } from '../design/toasts.svelte';
  import { count, numbers } from '../lib/numbers';
  import { fileName, folderOf } from '../lib/paths';
  import { project } from '../project/project.svelte';
  import { query } from '../project/query.svelte';
  import type { TabProps } from '../scenarios/engines';
  import { study } from '../scenarios/study.svelte';
  import StudyStatus from '../scenarios/StudyStatus.svelte';
  import Bench from './Bench.svelte';
  import { Choices } from './choices.svelte';
  import Finding from './Finding.svelte';
  import FormulaChoice from './FormulaChoice.svelte';
  import Keep from './Keep.svelte';
  import NumberInput from './NumberInput.svelte';
  import Pairing from './Pairing.svelte';

  let { thing }: TabProps = $props();

  const id = untrack(() => thing.id);
  const offered = query('lab_choices', () => ({ id }));
  const choices = new Choices(id, 'matrix', () => offered.value?.matrix);
  const matrix = study('matrix', () => (choices.value ? { id, choices: choices.value } : null));
  const heat = $derived(matrix.value?.picture.marks.type === 'heat' ? matrix.value.picture.marks : undefined);
  const percent = $derived(heat?.value.unit === '%');
  let cell = $state<number>();

  function choose(key: keyof MatrixChoices, formula: string) {
    // A band belongs to what is shown, and a cell to the sides.
    if (key === 'matrix_value') return choices.set({ [key]: formula, matrix_min: null, matrix_max: null });
    cell = undefined;
    choices.set({ [key]: formula });
  }

  async function save(picture: LabPicture) {
    const [folder, save_as] = [folderOf(project.outline.path), `${thing.name}_matrix.csv`];
    const path = await pickFile({
      title: 'Export the matrix',
      kind: 'CSV',
      extensions: ['csv'],
      folder,
      save_as,
    });
    if (!path) return;
    await call('save_lab', { picture, path, canvas: { width: 1200, height: 675, theme: view.theme } });
    toasts.show('good', `Saved ${fileName(path)}.`);
  }
</script>

<Bench>
  {#snippet controls()}
    {#if offered.value && choices.value}
      {#each ['matrix_allies', 'matrix_enemies', 'matrix_value'] as const as key (key)}
        <FormulaChoice
          offered={offered.value}
          {key}
          value={choices.value[key]}
          onchange={(it) => choose(key, it)}
        />
      {/each}
      <div>
        <span class="hint">Wanted</span>
        <div class="row">
          <NumberInput
            {percent}
            label="Wanted from"
            placeholder="from"
            value={choices.value.matrix_min}
            onchange={(matrix_min) => choices.set({ matrix_min })}
          />
          <NumberInput
            {percent}
            label="Wanted up to"
            placeholder="up to"
            value={choices.value.matrix_max}
            onchange={(matrix_max) => choices.set({ matrix_max })}
          />
        </div>
      </div>
    {/if}
  {/snippet}
  <StudyStatus study={matrix}>
    {#if matrix.value && heat}
      <p class="soft clip" aria-label="Summary">
        {#if heat.min === null && heat.max === null}
          {count(heat.cells.length, 'pairing')}. Click one for its numbers.
        {:else}
          {numbers.full(matrix.value.outside)} of {count(heat.cells.length, 'pairing')} outside the wanted band.
        {/if}
      </p>
    {/if}
    <Keep {id} {choices} />
  </StudyStatus>
  {#if matrix.value && matrix.args}
    {const { picture, notes } = $derived(matrix.value)}
    <Finding {picture} {notes} stale={matrix.stale} picked={cell} onpick={(item) => (cell = item)}>
      <Button small icon={ExportIcon} title="Export as CSV" onclick={() => reported(save(picture))} />
    </Finding>
    {#if cell !== undefined}
      <Pairing {id} choices={matrix.args.choices} {cell} onclose={() => (cell = undefined)} />
    {/if}
  {/if}
</Bench>
