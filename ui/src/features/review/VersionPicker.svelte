<!-- The one picker of versions: the current state, a snapshot, a variant or another file. -->
<script lang="ts">
  import type { Version } from '../../backend/bindings';
  import * as icons from '../../design/icons';
  import Picker from '../../design/Picker.svelte';
  import { reported } from '../../design/toasts.svelte';
  import { fileName } from '../../lib/paths';
  import { pickProject } from '../../project/files';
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
  const choices = $derived(options.map((it) => ({ ...it, value: JSON.stringify(it.version) })));
  const pick = (picked: string) => onpick(choices.find((it) => it.value === picked)?.version ?? null);

  async function chooseFile() {
    const path = await pickProject('Compare with a project');
    if (path) onpick({ type: 'file', path });
  }

  const more = [
    { label: 'Another file…', icon: icons.OpenIcon, apart: true, run: () => reported(chooseFile()) },
  ];
</script>

<div class="stack grow">
  <Picker {label} options={choices} {more} value={JSON.stringify(value)} onpick={pick} />
</div>
