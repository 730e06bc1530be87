<!-- A lab's one picture, which takes the height that is left, and the warnings that go with it. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import Notice from '../design/Notice.svelte';
  import Picture from './Picture.svelte';

  let { stale, notes, ...picture }: { stale: boolean; notes: string[] } & ComponentProps<typeof Picture> =
    $props();
</script>

<div aria-busy={stale}><Picture {...picture} /></div>
{#each notes as note (note)}<Notice tone="warn">{note}</Notice>{/each}

<style>
  div {
    display: flex;
    flex: 1;
  }
</style>
