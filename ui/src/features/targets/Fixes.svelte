<!-- The single changes that would each meet a missed target. Pointing at one shows its effect everywhere. -->
<script lang="ts">
  import type { TargetView } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { ArrowIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import { reported } from '../../design/toasts.svelte';
  import { numbers } from '../../lib/numbers';
  import { preview, previews } from '../../project/preview.svelte';
  import { query } from '../../project/query.svelte';

  let { target }: { target: TargetView } = $props();
  const search = query('fixes', () => ({ id: target.id }));
</script>

{#if search.stale}
  <p class="hint">Looking for fixes…</p>
{:else if search.failure}
  <Notice>{search.failure.message}</Notice>
{:else if search.value}
  {const { fixes, out_of_reach } = $derived(search.value)}
  {#if fixes.some(({ unchecked }) => unchecked > 0)}
    <p class="hint">A fix with * may move simulated targets too, which are run once it is applied.</p>
  {/if}
  <ul class="bleed" aria-label="Fixes">
    {#each fixes as fix (fix.reference)}
      <li class="item" data-fix={fix.reference} {@attach previews([fix.change])}>
        <div class="grow">
          <p class="row">
            <strong class="clip medium" title={fix.reference}>{fix.label}</strong>
            <span class="row">
              <span class="figure soft">{numbers.full(fix.old, fix)}</span>
              <ArrowIcon color="var(--ink-faint)" aria-label="to" />
              <strong class="figure medium">{numbers.full(fix.new, fix)}</strong>
            </span>
          </p>
          <p class="hint">Gives {fix.result}{fix.unchecked > 0 ? ' *' : ''}</p>
          {#if fix.breaks.length > 0}<Notice tone="warn">Breaks {fix.breaks.join(', ')}</Notice>{/if}
        </div>
        <Button small onclick={() => reported(preview.commit([fix.change]))}>Apply</Button>
      </li>
    {/each}
  </ul>
  {#if fixes.length === 0}
    <p class="soft">
      No single change was found that meets this target. Move several numbers, or widen the band.
    </p>
  {/if}
  {#if out_of_reach.length > 0}<p class="hint">
      Tried alone, with no answer found: {out_of_reach.join(', ')}.
    </p>{/if}
{/if}

<style>
  li {
    padding-block: 5px;
  }
  .row {
    flex-wrap: wrap;
    gap: 0 6px;
  }
</style>
