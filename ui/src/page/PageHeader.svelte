<script lang="ts">
  import type { Snippet } from 'svelte';
  import { refusal } from '../backend/failure';
  import { tooltip } from '../design/actions';
  import Button from '../design/Button.svelte';
  import { CommentIcon, InspectorIcon, MoreIcon, SidebarIcon, type Icon } from '../design/icons';
  import { openMenu, type MenuItem } from '../design/menu';
  import Notice from '../design/Notice.svelte';
  import TextInput from '../design/TextInput.svelte';
  import { HELP } from '../help/help';
  import { view } from '../lib/view.svelte';
  import type { Thing } from '../project/kinds';
  import { navigation } from '../project/navigation.svelte';
  import { project } from '../project/project.svelte';
  import { namesNew, thingMenu } from '../project/things';
  import { PANELS, TRAVEL } from './panels';

  interface Props {
    icon: Icon;
    /** A thing's name can be typed over. */
    title: string | Thing;
    summary?: string;
    menu?: MenuItem[];
    children?: Snippet;
  }

  let { icon: Glyph, title, summary = '', menu = [], children }: Props = $props();
  let error = $state<string | null>(null);
  const commentCount = $derived(
    project.outline.review.comments.filter(
      ({ place, resolved }) => !resolved && place && place.id === navigation.thing?.id,
    ).length,
  );

  async function rename(id: string, name: string) {
    error = await refusal(project.set(id, 'name', name));
    return error === null;
  }
</script>

<header class="row">
  {#if !view.sidebar.value}
    <Button icon={SidebarIcon} title={tooltip(PANELS.sidebar)} onclick={PANELS.sidebar.run} />
  {/if}
  <div class="row gap-0 travel">
    {#each ['back', 'forward'] as const as way (way)}
      {const action = $derived(TRAVEL[way])}
      <Button
        small
        icon={action.icon}
        title={tooltip(action)}
        disabled={!navigation.canGo(way)}
        onclick={action.run}
      />
    {/each}
  </div>
  <Glyph color="var(--ink-faint)" />
  {#if typeof title === 'string'}
    <h1>{title}</h1>
  {:else}
    <h1 class="name" data-name={title.name} {@attach namesNew(title.id)}>
      <TextInput
        label="Name of the {title.kind}"
        value={title.name}
        invalid={error !== null}
        oncommit={(name) => rename(title.id, name)}
        onrevert={() => (error = null)}
      />
    </h1>
  {/if}
  <div class="grow">
    {#if error}<Notice>{error}</Notice>{:else}<p class="hint clip" title={summary}>{summary}</p>{/if}
  </div>
  {@render children?.()}
  {#if typeof title !== 'string'}
    <Button
      icon={MoreIcon}
      title="More"
      onclick={(event) => openMenu(event, [...menu, ...thingMenu(title)])}
    />
  {/if}
  <Button icon={HELP.icon} title={tooltip(HELP)} onclick={HELP.run} />
  {#if view.inspector.value}
    <Button icon={InspectorIcon} title={tooltip(PANELS.inspector)} onclick={PANELS.inspector.run} />
  {:else}
    <Button icon={InspectorIcon} title={tooltip(PANELS.inspector)} onclick={PANELS.inspector.run}>
      Explain{#if commentCount > 0}<span class="row gap-1 soft">· <CommentIcon />{commentCount}</span>{/if}
    </Button>
  {/if}
</header>

<style>
  header {
    flex: none;
    gap: 6px;
    height: var(--bar);
    padding: 0 var(--space-2) 0 var(--space-4);
    border-bottom: var(--line);
  }
  .travel {
    margin-left: calc(-1 * var(--space-2));
  }
  h1 {
    margin: 0 6px 0 2px;
    font-size: 14px;
  }
  /* An unseen copy of the name gives the field its width. */
  .name {
    max-width: 40%;
    margin: 0 0 0 -4px;
  }
  .name::after {
    content: attr(data-name);
    display: block;
    height: 0;
    padding: 0 10px;
    overflow: hidden;
    white-space: pre;
  }
  .name:focus-within {
    min-width: 200px;
  }
  .name :global(.box:not(:hover, :focus-within, .invalid)) {
    border-color: transparent;
  }
</style>
