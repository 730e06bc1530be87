<script lang="ts">
  import Notice from '../design/Notice.svelte';
  import { query } from '../project/query.svelte';
  import Fields from './Fields.svelte';

  let { id, except }: { id: string; except?: string[] } = $props();
  const form = query('form', () => ({ id }));
</script>

{#if form.value}
  {#key form.value.id}<Fields form={form.value} {except} />{/key}
{:else if form.failure}
  <Notice>{form.failure.message}</Notice>
{/if}
