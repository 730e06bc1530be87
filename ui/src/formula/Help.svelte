<!-- What a name is, beside its completion or under the pointer. -->
<script lang="ts">
  import type { Completion } from '../backend/bindings';
  import Example from './Example.svelte';

  let { option }: { option: Completion } = $props();
</script>

<div class="formula-help stack gap-2">
  {#if option.detail.startsWith('(')}<code class="signature">{option.label}{option.detail}</code>{/if}
  {#if option.help}<p>{option.help}</p>{/if}
  {#if option.example}<Example example={option.example} />{/if}
</div>

<style>
  .formula-help {
    white-space: normal;
  }
  .signature {
    color: var(--code-function);
    font-size: var(--text-sm);
  }
</style>
