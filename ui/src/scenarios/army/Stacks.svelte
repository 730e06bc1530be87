<!-- What became of one side's stacks. -->
<script lang="ts">
  import type { StackView } from '../../backend/bindings';
  import { numbers } from '../../lib/numbers';

  let { side, stacks }: { side: string; stacks: StackView[] } = $props();

  const COLUMNS = { start: 'At the start', left: 'Left', lost: 'Lost', kills: 'Kills' };
  const keys = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];
</script>

<table aria-label={side}>
  <thead>
    <tr>
      <th scope="col">{side}</th>
      {#each keys as key (key)}<th scope="col" class="number">{COLUMNS[key]}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each stacks as stack, index (index)}
      <tr>
        <td>{stack.name}</td>
        {#each keys as key (key)}<td class="number figure">{numbers.full(Math.round(stack[key]))}</td>{/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    align-self: start;
    width: 100%;
    border-collapse: collapse;
  }
  th,
  td {
    padding: var(--space-1) var(--space-2);
    border-bottom: var(--line);
    overflow-wrap: break-word;
    text-align: left;
  }
  th {
    color: var(--ink-soft);
    font-size: var(--text-sm);
    font-weight: var(--medium);
  }
  .number {
    text-align: right;
  }
</style>
