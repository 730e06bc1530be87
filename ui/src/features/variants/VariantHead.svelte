<script lang="ts">
  import type { VariantView, Version } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import * as icons from '../../design/icons';
  import { openMenu } from '../../design/menu';
  import { openOverlay } from '../../design/overlay';
  import { navigation } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';
  import { renameThing } from '../../project/things';
  import { openExport } from '../exchange';
  import { addVariant, review, setReadOnly, undoable } from '../review';
  import ValueDialog from './ValueDialog.svelte';

  let { variant }: { variant: VariantView } = $props();

  const { id, name, note } = $derived(variant);
  const version: Version = $derived({ type: 'variant', id });

  const tryIt = async () => (await setReadOnly(true, id)) && navigation.go();

  function menu(event: MouseEvent) {
    openMenu(event, [
      {
        label: 'Try it',
        help: 'Every page shows it, and nothing is stored',
        icon: icons.ShowIcon,
        run: tryIt,
      },
      { label: 'Compare', icon: icons.CompareIcon, run: () => review.compare({ type: 'stored' }, version) },
      { label: 'Export…', icon: icons.ExportIcon, run: () => openExport({ version, name }) },
      {
        label: 'Apply',
        help: 'Its values become the project’s own',
        icon: icons.TickIcon,
        run: () => undoable(project.edit('apply_variant', { id }), `Applied ${name}.`),
      },
      {
        label: 'Rename…',
        icon: icons.RenameIcon,
        apart: true,
        run: () => renameThing({ kind: 'variant', id, name }),
      },
      { label: 'Duplicate…', icon: icons.DuplicateIcon, run: () => addVariant(version) },
      {
        label: 'Delete variant',
        icon: icons.DeleteIcon,
        run: () => undoable(project.edit('remove', { ids: [id] }), `Deleted ${name}.`),
      },
    ]);
  }
</script>

<div class="row">
  <button class="item" aria-label="Menu of {name}" aria-haspopup="menu" title={note || name} onclick={menu}>
    <strong class="right">{name}</strong><icons.DownIcon />
  </button>
  <Button
    small
    icon={icons.AddIcon}
    title="Add a value to {name}"
    onclick={() => openOverlay<{ variant: VariantView }>(ValueDialog, { variant })}
  />
</div>

<style>
  .row,
  .item {
    justify-content: flex-end;
    gap: 2px;
  }
  .item {
    width: auto;
    height: auto;
    overflow-wrap: anywhere;
    white-space: normal;
    padding: 0 var(--space-1);
  }
</style>
