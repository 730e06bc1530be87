<!-- Why a scenario cannot run, and the way to its cause. -->
<script lang="ts">
  import type { Failure } from '../backend/bindings';
  import Button from '../design/Button.svelte';
  import { GoIcon } from '../design/icons';
  import Notice from '../design/Notice.svelte';
  import { navigation } from '../project/navigation.svelte';

  let { failure }: { failure: Failure } = $props();
  const { place, message } = $derived(failure);
</script>

<Notice boxed>
  <div class="row">
    <span class="grow">{message}</span>
    {#if place}
      <Button small icon={GoIcon} onclick={() => navigation.goTo({ ...place })}>Go to {place.label}</Button>
    {/if}
    {#if navigation.page.kind === 'scenario' && navigation.page.tab !== 'setup'}
      <Button small icon={GoIcon} onclick={() => navigation.go({ ...navigation.page, tab: 'setup' })}>
        Set-up
      </Button>
    {/if}
  </div>
</Notice>
