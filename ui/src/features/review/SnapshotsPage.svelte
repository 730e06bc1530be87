<script lang="ts">
  import Button from '../../design/Button.svelte';
  import Empty from '../../design/Empty.svelte';
  import { AddIcon, SnapshotIcon } from '../../design/icons';
  import PageHeader from '../../page/PageHeader.svelte';
  import { project } from '../../project/project.svelte';
  import { takeSnapshot } from './review.svelte';
  import SnapshotLine from './SnapshotLine.svelte';

  const { snapshots } = $derived(project.outline.review);
</script>

<PageHeader icon={SnapshotIcon} title="Snapshots" summary="The project as it was at each build">
  <Button look="quiet" icon={AddIcon} title="Take a snapshot" onclick={takeSnapshot}>Snapshot</Button>
</PageHeader>

{#if snapshots.length === 0}
  <Empty
    icon={SnapshotIcon}
    title="No snapshots yet"
    text="Take one at each build. Prumo can then show what changed since, what that did to the targets, and bring any of it back."
  >
    <Button look="primary" icon={SnapshotIcon} onclick={takeSnapshot}>Take a snapshot</Button>
  </Empty>
{:else}
  <div class="sheet">
    <ul class="card">
      {#each snapshots.toReversed() as snapshot (snapshot.id)}<SnapshotLine {snapshot} />{/each}
    </ul>
  </div>
{/if}
