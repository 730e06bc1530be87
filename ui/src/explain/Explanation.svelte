<script lang="ts">
  import type { Subject } from '../backend/bindings';
  import Breakable from '../design/Breakable.svelte';
  import Button from '../design/Button.svelte';
  import { TargetIcon } from '../design/icons';
  import Notice from '../design/Notice.svelte';
  import { shownText } from '../lib/numbers';
  import { navigation } from '../project/navigation.svelte';
  import { preview } from '../project/preview.svelte';
  import { query } from '../project/query.svelte';
  import { keepInBand } from '../verdicts/keep';
  import Step from './Step.svelte';

  const LONGEST_HEADLINE = 40;

  let { subject }: { subject: Subject } = $props();
  const answer = query('explain', () => subject);
</script>

{#if answer.failure}
  <Notice>{answer.failure.message}</Notice>
{:else if answer.value}
  {const { text, value, formula, note, parts } = $derived(answer.value)}
  <!-- It explains what is stored, which a what-if is not. -->
  <div class="stack" aria-busy={answer.stale || preview.isActive}>
    <div class="head">
      <code class="soft"><Breakable {text} /></code>
      {#if value.type !== 'error'}
        {const shown = $derived(shownText(value) || 'blank')}
        <output class={['selectable', { long: shown.length > LONGEST_HEADLINE }]}>{shown}</output>
      {/if}
      {#if note}<p class="hint">{note}</p>{/if}
      {#if (value.type === 'number' || value.type === 'boolean') && navigation.page.kind !== 'target' && subject.type !== 'fight_event' && subject.type !== 'stat'}
        <span class="keep">
          <Button small icon={TargetIcon} title="Keep this in a band…" onclick={() => keepInBand(subject)} />
        </span>
      {/if}
    </div>
    {#if 'message' in value}<Notice boxed tone={value.type === 'error' ? 'bad' : 'warn'}>
        {value.message}
      </Notice>{/if}
    {#if formula}<code class="formula"><Breakable text={formula} /></code>{/if}
    {#key text}
      <ul>
        {#each parts as part, index (index)}<Step step={part} startsOpen={parts.length === 1} />{/each}
      </ul>
    {/key}
  </div>
{/if}

<style>
  .stack {
    gap: var(--space-2);
    overflow-wrap: anywhere;
  }
  .head {
    position: relative;
    padding-right: var(--space-5);
  }
  .keep {
    position: absolute;
    top: 0;
    right: 0;
  }
  output {
    display: block;
    font-size: var(--text-xl);
    font-weight: var(--bold);
    line-height: 1.25;
  }
  output.long {
    font: inherit;
    white-space: pre-wrap;
  }
  .formula {
    padding: 6px var(--space-2);
    border-radius: var(--radius);
    background: var(--hover);
    font-size: var(--text-xs);
    white-space: pre-wrap;
  }
  ul {
    margin: 0 -6px;
  }
</style>
