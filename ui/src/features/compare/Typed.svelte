<script lang="ts">
  import type { ChangeGroup, ChangeRow, Version } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { ResetIcon } from '../../design/icons';
  import { count } from '../../lib/numbers';
  import { KIND_ICONS } from '../../project/kinds';
  import { restore, review } from '../review';
  import Line from './Line.svelte';

  /** `from` is the version to restore from, where the other is the current state. */
  let { groups, from }: { groups: ChangeGroup[]; from: Version | null } = $props();

  function restored({ part, subject, what }: ChangeRow) {
    const field = part?.field === 'name' ? 'name' : what;
    return part?.field && field && subject ? `the ${field} of ${subject}` : subject || what;
  }
</script>

{#each groups as group, index (index)}
  {const Glyph = $derived(KIND_ICONS[group.kind])}
  <div class="card" data-group={group.title}>
    <div class="row head">
      <Glyph color="var(--ink-faint)" />
      <h3 class="clip">{group.title}</h3>
      <span class="grow hint">{count(group.count, 'change')}</span>
      {#if from}
        <Button
          small
          look="quiet"
          icon={ResetIcon}
          disabled={review.isReadOnly}
          onclick={() => restore(from, group.parts, group.title)}
        >
          Restore all
        </Button>
      {/if}
    </div>
    <ul>
      {#each group.changes as line, index (index)}
        {const { part, subject, what } = $derived(line)}
        {const name = $derived(`${subject} ${what}`.trim())}
        <Line {line}>
          {#if from}
            <Button
              small
              icon={ResetIcon}
              title="Restore {name}"
              disabled={!part || review.isReadOnly}
              onclick={() => part && restore(from, [part], restored(line))}
            />
          {/if}
        </Line>
      {/each}
      {#if group.count > group.changes.length}
        <li class="hint more">And {count(group.count - group.changes.length, 'more change')}.</li>
      {/if}
    </ul>
  </div>
{/each}

<style>
  .head {
    height: 36px;
    padding: 0 var(--space-2) 0 var(--space-4);
  }
  ul {
    padding: var(--space-1) 0;
  }
  .more {
    padding: var(--space-1) var(--space-4);
  }
</style>
