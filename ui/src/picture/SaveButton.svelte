<script lang="ts">
  import type { Canvas } from '../backend/bindings';
  import { pickFile } from '../backend/shell';
  import Button from '../design/Button.svelte';
  import { ChartImageIcon } from '../design/icons';
  import { openMenu } from '../design/menu';
  import { reported, toasts } from '../design/toasts.svelte';
  import { fileName, folderOf } from '../lib/paths';
  import { view } from '../lib/view.svelte';
  import { project } from '../project/project.svelte';

  let { name, write }: { name: string; write: (path: string, canvas: Canvas) => Promise<unknown> } = $props();

  /** A saved picture has one size, whatever the window's. */
  const SAVED_SIZE = { width: 1200, height: 675 };

  async function save(ending: string) {
    const path = await pickFile({
      title: 'Save the chart',
      kind: `${ending.toUpperCase()} picture`,
      extensions: [ending],
      folder: folderOf(project.outline.path),
      save_as: `${name}.${ending}`,
    });
    if (!path) return;
    await write(path, { ...SAVED_SIZE, theme: view.theme });
    toasts.show('good', `Saved ${fileName(path)}.`);
  }

  const items = ['png', 'svg'].map((ending) => ({
    label: `Save as ${ending.toUpperCase()}…`,
    run: () => reported(save(ending)),
  }));
</script>

<Button small icon={ChartImageIcon} title="Save the chart" onclick={(event) => openMenu(event, items)} />
