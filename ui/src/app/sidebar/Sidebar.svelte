<script lang="ts">
  import { tooltip } from '../../design/actions';
  import Button from '../../design/Button.svelte';
  import * as icons from '../../design/icons';
  import Logo from '../../design/Logo.svelte';
  import { openMenu } from '../../design/menu';
  import { newScenarioActions } from '../../features/scenarios/creating.svelte';
  import { openMenuByKey, shortcutLabel, stepFocus } from '../../lib/keys';
  import { folderMenu, folderNames, folderOf } from '../../project/folders';
  import { KIND_ICONS, LISTS, PAGE_KINDS, type Thing, type ThingKind } from '../../project/kinds';
  import { isReviewPage, navigation, type Page } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';
  import { addThing, deleteThing, renameThing, thingMenu } from '../../project/things';
  import { ACTIONS } from '../actions';
  import Entry from './Entry.svelte';
  import Group from './Group.svelte';
  import { nested } from './nesting';

  const GROUPS = [
    { kinds: ['table'], title: 'Tables' },
    { kinds: ['curve'], title: 'Curves' },
    { kinds: ['rule'], title: 'Rules' },
    { kinds: ['scenario'], title: 'Scenarios' },
    { kinds: ['search', 'matchups'], title: 'Searches' },
    { kinds: ['chart'], title: 'Charts' },
  ] as const;

  const { outline } = $derived(project);
  const { page } = $derived(navigation);
  const hasFailedTarget = $derived(outline.targets.some(({ status }) => status === 'error'));
  const hasFailedConstant = $derived(outline.constants.some(({ has_problem }) => has_problem));

  const folders = $derived(folderNames());

  const listed = (kinds: readonly (typeof PAGE_KINDS)[number][], folder: string | null) =>
    kinds.flatMap((kind) =>
      nested(outline[LISTS[kind]].filter((item) => folderOf(item) === folder)).map((it) => ({ ...it, kind })),
    );

  function projectMenu(event: MouseEvent) {
    const ids = ['settings', 'import', 'import_folder', 'export', 'report', 'save_as', 'close'] as const;
    openMenu(
      event,
      ids.map((id) => ACTIONS[id]),
    );
  }

  function add(event: MouseEvent, kind: ThingKind) {
    if (kind === 'scenario') openMenu(event, newScenarioActions());
    else if (kind === 'search') openMenu(event, [ACTIONS.new_search, ACTIONS.new_matchups]);
    else void addThing(kind);
  }

  function onkeydown(event: KeyboardEvent, thing: Thing) {
    if (event.key === 'F2') renameThing(thing);
    if (event.key === 'Delete') void deleteThing(thing);
  }
</script>

{#snippet entry(kind: Page['kind'], label: string, count = 0, hasProblem = false)}
  {const current = $derived(page.kind === kind)}
  <Entry
    icon={KIND_ICONS[kind]}
    {label}
    {current}
    {count}
    {hasProblem}
    onclick={() => navigation.go({ kind })}
  />
{/snippet}

{#snippet things(items: ReturnType<typeof listed>, indent: number)}
  {#each items as { kind, id, name, summary, has_problem, depth } (id)}
    <Entry
      icon={outline.review.observed.includes(id) ? icons.PlaytestIcon : KIND_ICONS[kind]}
      label={name}
      title="{name}: {summary}"
      style="padding-left: {8 + 14 * (depth + indent)}px"
      current={page.id === id}
      hasProblem={has_problem}
      onclick={() => navigation.go({ kind, id })}
      oncontextmenu={(event) => openMenu(event, thingMenu({ kind, id, name }))}
      onkeydown={(event) => onkeydown(event, { kind, id, name })}
    />
  {/each}
{/snippet}

<nav class="stack gap-0" aria-label="Project">
  <header class="row">
    <button class="item" aria-label="Project menu" title={outline.path} onclick={projectMenu}>
      <Logo size={20} /><strong class="clip">{outline.title}</strong><icons.DownIcon />
    </button>
  </header>
  <button class="item find" onclick={ACTIONS.find.run}>
    <icons.SearchIcon /><span class="grow">Find</span><kbd>{shortcutLabel('Ctrl+K')}</kbd>
  </button>

  <!-- The list is one stop for Tab, and the arrows move within it. -->
  <!-- svelte-ignore a11y_no_static_element_interactions (the keys come from the buttons within) -->
  <div
    class="entries scrolls"
    onkeydown={(event) => {
      stepFocus(event, 'button:enabled');
      openMenuByKey(event);
    }}
  >
    {@render entry('project', 'Overview', 0, outline.problems.length > 0)}
    {@render entry('target', 'Targets', outline.targets.length, hasFailedTarget)}
    {@render entry('constant', 'Constants', outline.constants.length, hasFailedConstant)}
    {@render entry('profile', 'Exports', outline.profiles.length)}
    {#each GROUPS as { kinds, title } (title)}
      {const items = $derived(listed(kinds, null))}
      {#if items.length > 0 || kinds.every((kind) => outline[LISTS[kind]].length === 0)}
        <Group
          {title}
          action="New {kinds[0]}"
          onaction={(event) => add(event, kinds[0])}
          count={items.length}
          current={items.find(({ id }) => id === page.id)?.id}
        >
          {@render things(items, 0)}
        </Group>
      {/if}
    {/each}
    {#if folders.length > 0}<hr />{/if}
    {#each folders as folder (folder)}
      {const items = $derived(listed(PAGE_KINDS, folder))}
      <Group
        isFolder
        title={folder}
        action="Menu of {folder}"
        onaction={(event) => openMenu(event, folderMenu(folder))}
        count={items.length}
        current={items.find(({ id }) => id === page.id)?.id}
      >
        {@render things(items, 1)}
      </Group>
    {/each}
    <Group
      title="Review"
      action="Take a snapshot"
      onaction={ACTIONS.snapshot.run}
      count={3}
      current={isReviewPage(page.kind) ? page.kind : undefined}
    >
      {@render entry('compare', 'Compare')}
      {@render entry('snapshot', 'Snapshots', outline.review.snapshots.length)}
      {@render entry('variant', 'Variants', outline.review.variants.length)}
    </Group>
  </div>

  <footer class="row">
    <Button
      icon={icons.UndoIcon}
      title={tooltip(ACTIONS.undo, outline.undo)}
      disabled={!outline.undo}
      onclick={ACTIONS.undo.run}
    />
    <Button
      icon={icons.RedoIcon}
      title={tooltip(ACTIONS.redo, outline.redo)}
      disabled={!outline.redo}
      onclick={ACTIONS.redo.run}
    />
    <span class="grow"></span>
    <Button
      icon={icons.ReadOnlyIcon}
      title={ACTIONS.read_only.label}
      aria-pressed={ACTIONS.read_only.ticked()}
      onclick={ACTIONS.read_only.run}
    />
    <Button icon={icons.SettingsIcon} title="Project settings" onclick={ACTIONS.settings.run} />
  </footer>
</nav>

<style>
  nav {
    width: clamp(192px, 15vw, 240px);
    border-right: var(--line);
    contain: strict;
  }
  header {
    flex: none;
    height: var(--bar);
    padding: 0 6px;
  }
  header .item {
    height: 32px;
  }
  .find {
    flex: none;
    width: auto;
    margin: 0 var(--space-2) var(--space-2);
    padding: 0 var(--space-1) 0 7px;
    border: var(--line);
    background: var(--surface);
    color: var(--ink-faint);
  }
  .entries {
    flex: 1;
    padding: 0 var(--space-2);
  }
  hr {
    margin: var(--space-2);
    border: 0;
    border-top: var(--line);
  }
  footer {
    gap: 0;
    padding: var(--space-1) var(--space-2);
  }
</style>
