<!-- A solve's answer. Nothing is stored until it is accepted. -->
<script lang="ts">
  import type { Proposal, TimeUnit } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import Notice from '../../design/Notice.svelte';
  import { openOverlay } from '../../design/overlay';
  import { reported, toasts } from '../../design/toasts.svelte';
  import { shortcutLabel } from '../../lib/keys';
  import { count } from '../../lib/numbers';
  import Picture from '../../picture/Picture.svelte';
  import { project } from '../../project/project.svelte';
  import ArrivalDialog from './ArrivalDialog.svelte';
  import TargetMoves from './TargetMoves.svelte';
  import Values from './Values.svelte';

  /** `isOutdated`: it answers another set-up than the one that is shown. */
  let { proposal, isOutdated, close }: { proposal: Proposal; isOutdated: boolean; close: () => void } =
    $props();

  const { solved, is_stopped, changes, values, obstacles, overlays } = $derived(proposal);
  const heading = $derived.by(() => {
    if (isOutdated) return 'Out of date';
    if (is_stopped) return 'Stopped. This is the best so far';
    if (!solved) return changes.length > 0 ? 'Not solved. This is the nearest result' : 'Not solved';
    return changes.length > 0
      ? `Solved by changing ${count(changes.length, 'value')}`
      : 'Nothing needs to change';
  });

  async function accept() {
    // An edit may be on its way, such as one that this click has just committed.
    await project.settled();
    if (project.revision !== proposal.revision) return;
    const changed = count(changes.length, 'value');
    if (!(await reported(project.apply(changes)))) return;
    toasts.show('good', `Changed ${changed}. ${shortcutLabel('Ctrl+Z')} takes it back.`);
    close();
  }
</script>

<header class="stack" aria-label="Proposal">
  <div class="row">
    <h2 class="grow text-lg">{heading}</h2>
    <Button onclick={close}>Discard</Button>
    {#if changes.length > 0}
      <Button look={solved ? 'primary' : 'plain'} disabled={isOutdated} onclick={accept}>
        {solved ? 'Accept' : 'Accept anyway'}
      </Button>
    {/if}
  </div>
  {#if isOutdated}
    <Notice boxed tone="warn">The set-up has changed since this proposal. Solve again.</Notice>
  {:else if proposal.is_confirmed}
    <Notice tone="good">Confirmed on fresh seeds.</Notice>
  {/if}
  {#if obstacles.length > 0}
    <Notice boxed tone="warn">
      {#each obstacles as obstacle, index (index)}<p>{obstacle}</p>{/each}
    </Notice>
  {/if}
  {#if proposal.rigid_curve}
    {const [id, unit] = $derived(proposal.rigid_curve)}
    <div>
      <Button onclick={() => openOverlay<{ id: string; unit: TimeUnit }>(ArrivalDialog, { id, unit })}>
        Shape it by arrival times…
      </Button>
    </div>
  {/if}
</header>
{#if values.length > 0}<Values {values} />{/if}
{#if proposal.after.length > 0}<TargetMoves {proposal} />{/if}
{#each overlays as { id }, index (index)}
  <Picture source={{ type: 'kept', id }} height={250} />
{/each}
