<script lang="ts">
  import {
    beforeQuit,
    call,
    launchFile,
    onFileDrag,
    onLaunchFile,
    onMenu,
    showState,
  } from '../backend/shell';
  import Empty from '../design/Empty.svelte';
  import { ImportIcon } from '../design/icons';
  import { isOverlayOpen } from '../design/overlay';
  import Toasts from '../design/Toasts.svelte';
  import { reported } from '../design/toasts.svelte';
  import { takeDroppedFile } from '../features/exchange/exchange';
  import { openProject } from '../features/files/files.svelte';
  import { loadEngines } from '../features/scenarios/creating.svelte';
  import { pressed } from '../lib/keys';
  import { numbers } from '../lib/numbers';
  import { watchTyping } from '../lib/typing';
  import { view } from '../lib/view.svelte';
  import { project } from '../project/project.svelte';
  import { allActions, isAvailable, perform, storeTyping } from './actions';
  import StartScreen from './start/StartScreen.svelte';
  import Workspace from './Workspace.svelte';

  /** WebView2 would reload, print or search the page, or offer caret browsing. */
  const BROWSER_KEYS = 'F5 Shift+F5 Ctrl+F5 Ctrl+R Ctrl+Shift+R Ctrl+P Ctrl+F Ctrl+G F3 F7'.split(' ');

  const actions = $derived([...allActions()]);
  let isStarted = $state(false);
  let isFileOver = $state(false);
  let menuUses = $state(0);

  async function openLaunchFile() {
    const file = await launchFile();
    if (file) await openProject(file);
  }

  async function start() {
    await Promise.all([
      onLaunchFile(openLaunchFile),
      call('set_locale', { decimal: numbers.decimal }),
      loadEngines(),
      project.refresh(),
    ]);
    await openLaunchFile();
  }

  void reported(start()).then(() => (isStarted = true));
  watchTyping();
  onMenu((id) => {
    menuUses += 1;
    perform(id);
  });
  beforeQuit(storeTyping);
  onFileDrag(
    (isOver) => (isFileOver = isOver),
    ([path]) => path && !isOverlayOpen() && takeDroppedFile(path),
  );

  $effect.pre(() => {
    document.documentElement.dataset.theme = view.theme;
  });

  const title = $derived(project.isOpen ? project.outline.title : null);
  $effect(() => {
    // A menu ticks or unticks what is clicked by itself, even where that changes nothing here.
    void menuUses;
    void showState({
      project: title,
      theme: view.chosenTheme.value,
      disabled: actions.filter(([, action]) => !isAvailable(action)).map(([id]) => id),
      ticked: actions.filter(([, action]) => action.ticked?.()).map(([id]) => id),
    });
  });

  function onkeydown(event: KeyboardEvent) {
    const id = pressed(event, 'Ctrl+Y')
      ? 'redo'
      : actions.find(([, { keys }]) => keys && pressed(event, keys))?.[0];
    if (id || BROWSER_KEYS.some((keys) => pressed(event, keys))) event.preventDefault();
    if (id) perform(id);
  }

  /** A mouse's side buttons. */
  function onmouseup(event: MouseEvent) {
    const id = { 3: 'back', 4: 'forward' }[event.button];
    if (!id) return;
    event.preventDefault();
    perform(id);
  }

  /** The webview's own menu offers Back and Reload, and is of use only in a field. */
  function oncontextmenu(event: MouseEvent) {
    const isField = event.target instanceof Element && event.target.closest('input, textarea, .cm-content');
    if (!isField) event.preventDefault();
  }
</script>

<svelte:window
  {onkeydown}
  {onmouseup}
  {oncontextmenu}
  onfocus={() => project.isOpen && reported(project.refresh())}
/>

{#if project.isOpen}
  {#key project.outline.path}<Workspace />{/key}
{:else if isStarted}
  <StartScreen />
{/if}
{#if isFileOver}
  <div class="drop">
    <Empty
      icon={ImportIcon}
      title="Drop it here"
      text="A project opens. A spreadsheet, a data file or a folder of a game's data is imported."
    />
  </div>
{/if}
<Toasts />

<style>
  .drop {
    position: fixed;
    inset: var(--space-3);
    z-index: 40;
    display: flex;
    border: 2px dashed var(--accent);
    border-radius: var(--radius-lg);
    background: var(--surface);
    opacity: 0.94;
  }
</style>
