<!-- What has no effect in a scenario, or never happened in it, each with the ways to mend it. -->
<script lang="ts">
  import Notice from '../../design/Notice.svelte';
  import { navigation } from '../../project/navigation.svelte';
  import Blocks from '../../report/Blocks.svelte';
  import type { Host } from '../../report/host.svelte';
  import { findings } from '../../simulation/findings.svelte';

  let { host }: { host: Host } = $props();

  const TONES = { error: 'bad', warning: 'warn', note: 'info' } as const;

  const found = findings();
  const own = $derived(found.value?.filter(({ scenarios }) => scenarios.includes(host.id)) ?? []);
</script>

<ul class="stack gap-1 flex-none" aria-label="Findings" aria-busy={found.stale}>
  {#each own as { severity, place, message, fixes }, index (index)}
    <li class="row">
      <div class="grow">
        <Notice tone={TONES[severity]}>
          <button type="button" title="Go there" onclick={() => navigation.goTo(place)}>
            <code>{place.label}</code>
          </button>
          {message}
        </Notice>
      </div>
      <Blocks blocks={fixes.map((fix) => ({ type: 'button', ...fix, is_disabled: found.stale }))} {host} />
    </li>
  {/each}
</ul>

<style>
  ul:not(:has(li)) {
    display: none;
  }
  button {
    display: inline;
    text-decoration: underline;
    text-underline-offset: 2px;
  }
  code {
    font-size: var(--text-xs);
  }
</style>
