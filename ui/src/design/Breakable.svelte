<!-- A formula in a narrow place, which wraps at a dot or a bracket sooner than within a name. -->
<script lang="ts">
  let { text }: { text: string } = $props();

  const parts = $derived(text.split(/(?=\(|\.\D)/));
</script>

{#each parts as part, index (index)}<wbr />{part}{/each}
