<!-- The one picker of versions: the current state, a snapshot, a variant or another file. -->
<script lang="ts">
  import type { Version } from '../../backend/bindings';
  import { pickFile } from '../../backend/shell';
  import * as icons from '../../design/icons';
  import { openMenu } from '../../design/menu';
  import { reported } from '../../design/toasts.svelte';
  import { fileName, folderOf } from '../../lib/paths';
  import { project } from '../../project/project.svelte';
  import { CURRENT, dateText } from './review.svelte';

  interface Props {
    label: string;
    value: Version | null;
    /** What choosing no version is called, if that is allowed. */
    none?: string;
    onpick: (version: Version | null) => unknown;
  }

  interface Option {
    version: Version | null;
    label: string;
    icon: icons.Icon;
    help?: string;
  }

  let { label, value, none, onpick }: Props = $props();

  const options = $derived.by(() => {
    const { what_ifs, snapshots, variants } = project.outline.review;
    const all: Option[] = none ? [{ version: null, label: none, icon: icons.CloseIcon }] : [];
    if (what_ifs?.length) all.push({ version: CURRENT, label: 'The what-ifs', icon: icons.ConstantIcon });
    all.push({
      version: what_ifs?.length ? { type: 'stored' } : CURRENT,
      label: 'Current state',
      icon: icons.OverviewIcon,
    });
    for (const { id, name, time } of snapshots.toReversed()) {
      all.push({
        version: { type: 'snapshot', id },
        label: name,
        icon: icons.SnapshotIcon,
        help: `Snapshot ${dateText(time)}`,
      });
    }
    for (const { id, name } of variants) {
      all.push({ version: { type: 'variant', id }, label: name, icon: icons.VariantIcon, help: 'Variant' });
    }
    if (value?.type === 'file')
      all.push({ version: value, label: fileName(value.path), icon: icons.FileIcon });
    return all;
  });
  const chosen = $derived(options.find(({ version }) => JSON.stringify(version) === JSON.stringify(value)));

  async function chooseFile() {
    const folder = folderOf(project.outline.path);
    const path = await pickFile({
      title: 'Compare with a project',
      kind: 'Prumo project',
      extensions: ['prumo'],
      folder,
    });
    if (path) onpick({ type: 'file', path });
  }

  function open(event: MouseEvent) {
    const known = options.map((option) => ({
      ...option,
      chosen: option === chosen,
      run: () => onpick(option.version),
    }));
    openMenu(event, [
      ...known,
      { label: 'Another file…', icon: icons.OpenIcon, apart: true, run: () => reported(chooseFile()) },
    ]);
  }
</script>

<button type="button" class="box row grow" aria-label={label} aria-haspopup="menu" onclick={open}>
  {#if chosen}<chosen.icon color="var(--ink-faint)" />{/if}
  <span class="grow clip">{chosen?.label ?? 'Choose…'}</span>
  <icons.DownIcon color="var(--ink-faint)" />
</button>
