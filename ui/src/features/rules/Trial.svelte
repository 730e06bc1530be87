<!-- Tries a rule on values, and shows each step's result. -->
<script lang="ts">
  import Explanation from '../../explain/Explanation.svelte';
  import { Stored } from '../../lib/stored.svelte';
  import type { Thing } from '../../project/kinds';

  let { rule, parameters }: { rule: Thing; parameters: string } = $props();

  const id = $derived(rule.id);
  const values = $derived(new Stored<Record<string, string>>(`trial ${id}`, {}));
  const names = $derived(
    parameters
      .split(',')
      .map((name) => name.trim())
      .filter(Boolean),
  );
  const given = $derived(names.map((name) => values.value[name]?.trim() ?? ''));
  const callee = $derived(/^[\p{L}_][\p{L}\d_]*$/u.test(rule.name) ? rule.name : `\`${rule.name}\``);
</script>

<section class="card" aria-label="Try it">
  <div class="stack">
    <h2>Try it</h2>
    {#each names as name, index (index)}
      <label class="row">
        <code class="grow clip">{name}</code>
        <input
          class="box"
          aria-label="Try {name}"
          spellcheck="false"
          bind:value={
            () => values.value[name] ?? '', (text) => (values.value = { ...values.value, [name]: text })
          }
        />
      </label>
    {/each}
  </div>
  <div class="stack">
    {#if given.every(Boolean)}
      <Explanation subject={{ type: 'formula', text: `${callee}(${given.join(', ')})` }} />
    {:else}
      <p class="hint">
        Give each input a value to see the result of every step. A value is a formula: <code>12.5</code>,
        <code>30%</code>, or a row of a table.
      </p>
    {/if}
  </div>
</section>

<style>
  .stack {
    gap: var(--space-2);
    padding: var(--space-3) var(--space-4);
  }
  input {
    width: 58%;
    font: var(--text-sm) var(--font-mono);
  }
</style>
