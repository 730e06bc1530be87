<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import Notice from '../design/Notice.svelte';
  import { query } from '../project/query.svelte';
  import Fields from './Fields.svelte';

  let { id, ...rest }: { id: string } & Omit<ComponentProps<typeof Fields>, 'form'> = $props();
  const form = query('form', () => ({ id }));
</script>

{#if form.value}
  {#key form.value.id}<Fields form={form.value} {...rest} />{/key}
{:else if form.failure}
  <Notice>{form.failure.message}</Notice>
{/if}
