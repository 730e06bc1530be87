<!-- A formula that the engine calls, beside what it is given and what it can give. -->
<script lang="ts">
  import type { RuleWord, ScenarioSetting } from '../../backend/bindings';
  import Field from '../../forms/Field.svelte';
  import Example from '../../formula/Example.svelte';
  import { revealed } from './reveal';
  import Source from './Source.svelte';

  let { id, setting }: { id: string; setting: ScenarioSetting } = $props();
  const { field, inputs, outputs, home, example } = $derived(setting);
  let showsExample = $state(false);
  let pointed = $state<RuleWord | null>(null);
</script>

{#snippet list(title: string, words: RuleWord[])}
  {#if words.length > 0}
    <dt class="hint">{title}</dt>
    <dd class="row wrap gap-1">
      {#each words as word (word.name)}
        <button
          type="button"
          title={word.help}
          aria-pressed={pointed?.name === word.name}
          onclick={() => (pointed = pointed?.name === word.name ? null : word)}
        >
          <code>{word.name}</code>
        </button>
      {/each}
    </dd>
  {/if}
{/snippet}

<div class="rule" {@attach revealed(field.key)}>
  <div class="row head">
    <span class="heading">{field.label}</span>
    <Source {id} {setting} />
    <span class="hint grow">{field.help}</span>
    {#if example}
      <button
        type="button"
        class="hint flex-none"
        aria-pressed={showsExample}
        onclick={() => (showsExample = !showsExample)}
      >
        Example
      </button>
    {/if}
  </div>
  <Field {id} {field} owner={home} layout="bare" steps />
  <div class="stack gap-1">
    <dl>
      {@render list('Inputs', inputs)}
      {@render list(outputs.length > 1 ? 'Outputs' : 'Output', outputs)}
    </dl>
    {#if pointed}
      <p class="hint"><code>{pointed.name}</code>: {pointed.help || 'The result of the last line.'}</p>
    {/if}
  </div>
  {#if example && showsExample}<div class="head"><Example {example} /></div>{/if}
</div>

<style>
  .rule {
    display: grid;
    grid-template-columns: minmax(0, 1fr) clamp(200px, 34%, 300px);
    align-items: start;
    gap: 6px var(--space-4);
  }
  .head {
    grid-column: 1 / -1;
    align-items: baseline;
  }
  .rule :global(.formula-box.steps),
  .rule :global(.formula-box.steps .cm-content) {
    min-height: 48px;
  }
  dl {
    display: grid;
    grid-template-columns: 48px minmax(0, 1fr);
    align-items: baseline;
    gap: 6px;
  }
  button {
    padding: 0 var(--space-1);
    border-radius: var(--radius-sm);
    background: var(--hover);
  }
  button code {
    font-size: var(--text-xs);
  }
  [aria-pressed='true'] {
    background: var(--accent-wash);
    color: var(--accent-ink);
  }
</style>
