<!-- Why a scenario cannot run, and the way to its cause. -->
<script lang="ts">
  import type { Failure } from '../backend/bindings';
  import Button from '../design/Button.svelte';
  import { GoIcon } from '../design/icons';
  import Notice from '../design/Notice.svelte';
  import { navigation } from '../project/navigation.svelte';
  import { SET_UP, setUpOffer } from './setUp';

  let { failure }: { failure: Failure } = $props();
  const { place, message } = $derived(failure);
  const offersSetUp = setUpOffer();
</script>

<Notice boxed>
  <div class="row">
    <span class="grow">{message}</span>
    {#if place}
      <Button small icon={GoIcon} onclick={() => navigation.goTo({ ...place })}>Go to {place.label}</Button>
    {/if}
    {#if offersSetUp()}
      <Button small icon={GoIcon} onclick={() => navigation.go({ ...navigation.page, tab: SET_UP })}>
        Set-up
      </Button>
    {/if}
  </div>
</Notice>

<style>
  /* A program's own message keeps its lines. */
  span {
    white-space: pre-wrap;
  }
</style>
