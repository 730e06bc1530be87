<script lang="ts">
  import { type Action } from '../design/actions';
  import Dialog from '../design/Dialog.svelte';
  import { SHORTCUTS } from '../features/tables/shortcuts';
  import { shortcutLabel } from '../lib/keys';
  import { ACTIONS } from './actions';

  let { close }: { close: () => void } = $props();

  const anywhere = Object.values<Action>(ACTIONS).flatMap(({ label, keys }) => (keys ? [[label, keys]] : []));
  const COLUMNS: Record<string, string[][]>[] = [
    {
      Anywhere: anywhere,
      'In the sidebar': [
        ['Move', 'Arrow'],
        ['Rename', 'F2'],
      ],
    },
    {
      'In a table': [
        ['Edit the cell', 'Enter'],
        ['Next cell', 'Tab'],
        ['Go to the edge', 'Ctrl+Arrow'],
        ['Select a block', 'Shift+Arrow'],
        ['Select rows', 'Shift+Space'],
        ['Select columns', 'Ctrl+Space'],
        ['Select all', 'Ctrl+A'],
        ['Menu of the cells', 'Shift+F10'],
        ['Take back typing, or leave', 'Esc'],
      ],
      'In a formula': [
        ['Suggest names', 'Ctrl+Space'],
        ['Take the suggestion', 'Tab'],
        ['New line', 'Shift+Enter'],
        ["Store a rule's steps", 'Ctrl+Enter'],
      ],
      'In a chart': [
        ['Read the next point', 'Arrow'],
        ['Pick it', 'Enter'],
      ],
    },
    { 'On the selected cells': Object.values(SHORTCUTS).map(({ label, keys }) => [label, keys]) },
  ];
</script>

<Dialog title="Keyboard shortcuts" width={920} {close}>
  <div class="columns">
    {#each COLUMNS as groups, index (index)}
      <div class="stack">
        {#each Object.entries(groups) as [title, lines] (title)}
          <h3 class="heading">{title}</h3>
          {#each lines as [label, keys] (label)}
            <p class="row"><span class="grow">{label}</span><kbd>{shortcutLabel(keys ?? '')}</kbd></p>
          {/each}
        {/each}
      </div>
    {/each}
  </div>
</Dialog>

<style>
  .columns {
    display: grid;
    grid-template-columns: 1fr 1fr 1fr;
    gap: var(--space-6);
  }
  .stack {
    gap: 6px;
  }
  p + h3 {
    margin-top: var(--space-2);
  }
</style>
