<!-- A snapshot in its list, which unfolds to its note and its review. -->
<script lang="ts">
  import type { Approval, SnapshotView, Version } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import * as icons from '../../design/icons';
  import { openMenu } from '../../design/menu';
  import { prompt } from '../../design/prompt';
  import TextInput from '../../design/TextInput.svelte';
  import { reported } from '../../design/toasts.svelte';
  import Unfolding from '../../design/Unfolding.svelte';
  import { count } from '../../lib/numbers';
  import { navigation } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';
  import { openExport } from '../exchange';
  import { APPROVALS } from './approval';
  import Comments from './Comments.svelte';
  import { dateText, restore, review, undoable } from './review.svelte';

  let { snapshot }: { snapshot: SnapshotView } = $props();

  const { id, name, note, time, approval, reviewer } = $derived(snapshot);
  const version: Version = $derived({ type: 'snapshot', id });
  const look = $derived(APPROVALS[approval]);
  const isOpen = $derived(navigation.page.id === id);
  const comments = $derived(
    project.outline.review.comments.filter((it) => it.about === id && !it.resolved).length,
  );

  const REVIEWER = {
    action: 'Record',
    label: 'Reviewer',
    placeholder: 'Your name',
    help: 'The name stands beside the verdict, here and in reports.',
  };

  const toggle = () => navigation.go({ kind: 'snapshot', id: isOpen ? undefined : id });
  const store = (field: string) => async (text: string) =>
    Boolean(await reported(project.set(id, field, text)));

  function mark(event: MouseEvent) {
    const item = (value: Approval) => {
      const submit = (by: string) =>
        project.apply([
          { id, field: 'approval', input: value },
          { id, field: 'reviewer', input: by },
        ]);
      // Several people may use one window, so it asks each time who gives the verdict.
      const title = `${name}: ${APPROVALS[value].label}`;
      const run = () =>
        value === 'unreviewed' ? reported(submit('')) : prompt({ ...REVIEWER, title, submit });
      return { ...APPROVALS[value], chosen: value === approval, run };
    };
    openMenu(event, (['approved', 'needs_work', 'unreviewed'] as const).map(item));
  }
</script>

<Unfolding {name} {isOpen} {toggle}>
  {#snippet about()}
    <span class="hint clip">
      {[dateText(time), comments && count(comments, 'comment'), note].filter(Boolean).join(' · ')}
    </span>
  {/snippet}
  {#snippet line()}
    <Button look="quiet" aria-label="Review of {name}" aria-haspopup="menu" onclick={mark}>
      <look.icon color={look.color} />{look.label}<icons.DownIcon />
    </Button>
    <Button
      icon={icons.CompareIcon}
      title="What changed since {name}"
      onclick={() => review.compare(version)}
    >
      Compare
    </Button>
  {/snippet}
  <div class="details">
    <span class="soft">Name</span>
    <TextInput label="Name" value={name} oncommit={store('name')} />
    <span class="soft">Note</span>
    <TextInput label="Note" value={note} multiline oncommit={store('note')} />
    {#if approval !== 'unreviewed'}
      <span class="soft">Reviewed by</span>
      <TextInput label="Reviewed by" value={reviewer} oncommit={store('reviewer')} />
    {/if}
    <span class="soft">Comments</span>
    <div class="stack"><Comments thing={id} about={id} noun="snapshot" /></div>
    <span></span>
    <div class="row">
      <Button
        small
        icon={icons.ResetIcon}
        title="Playtest data stays. To restore a part, use Compare."
        onclick={() => restore(version, [], name)}
      >
        Restore all of it
      </Button>
      <Button small icon={icons.ExportIcon} onclick={() => openExport({ version, name })}>Export…</Button>
      <Button
        small
        icon={icons.DeleteIcon}
        onclick={() => undoable(project.edit('remove', { ids: [id] }), `Deleted ${name}.`)}
      >
        Delete snapshot
      </Button>
    </div>
  </div>
</Unfolding>

<style>
  .details {
    display: grid;
    grid-template-columns: 88px minmax(0, 1fr);
    gap: var(--space-2);
  }
  .details > span {
    line-height: var(--control);
  }
</style>
