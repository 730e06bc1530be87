<!-- The targets by group or by owner, each as a sentence. -->
<script lang="ts">
  import type { Finding } from '../../backend/bindings';
  import { CommentIcon } from '../../design/icons';
  import { navigation } from '../../project/navigation.svelte';
  import Band from '../../verdicts/Band.svelte';
  import Status from '../../verdicts/Status.svelte';

  let { findings, by }: { findings: Finding[]; by: 'group' | 'owner' } = $props();

  const other = $derived(by === 'group' ? 'owner' : 'group');
  const distinct = (among: Finding[], field: 'group' | 'owner') => [
    ...new Set(among.map(({ target }) => target[field])),
  ];
  const names = $derived(distinct(findings, by));
</script>

{#each names as name (name)}
  {const own = $derived(findings.filter(({ target }) => target[by] === name))}
  {const others = $derived(distinct(own, other).filter(Boolean).join(', '))}
  <ul class="card item-list">
    {#if name || others || names.length > 1}
      <li class="row head">
        <h3 class="clip">{name || (by === 'owner' ? 'No owner' : 'Other')}</h3>
        <span class="grow hint clip">{others && by === 'group' ? `Owner: ${others}` : others}</span>
        <span class="hint figure">
          {own.filter(({ target }) => target.status === 'met').length} of {own.length} hold
        </span>
      </li>
    {/if}
    {#each own as { target, sentence, basis, observed, open_comments } (target.id)}
      <li>
        <button
          class="item"
          data-finding={target.name}
          data-status={target.status}
          onclick={() => navigation.go({ kind: 'target', id: target.id })}
        >
          <Status status={target.status} stale={target.is_stale} />
          <span class={['grow', { soft: target.is_stale }]}>
            {sentence}{#if basis}<br /><span class="hint">{basis}</span>{/if}{#if observed}<br /><span
                class="soft"
              >
                {observed}
              </span>{/if}
            {#each target.caveats as { message } (message)}<br /><span class="soft" data-caveat>
                {message}
              </span>{/each}
          </span>
          {#if open_comments > 0}
            <span class="row hint gap-1" title="Open comments"><CommentIcon />{open_comments}</span>
          {/if}
          <span class="band">
            {#if target.value.type === 'number'}<Band {target} />{/if}
          </span>
        </button>
      </li>
    {/each}
  </ul>
{/each}

<style>
  .band {
    flex: none;
    width: 18%;
  }
</style>
