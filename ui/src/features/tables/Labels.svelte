<!-- An enum's labels. Their order is the one that sorting and grouping follow. -->
<script lang="ts">
  import type { ColumnView, LabelChange } from '../../backend/bindings';
  import { refusal } from '../../backend/failure';
  import { call } from '../../backend/shell';
  import Button from '../../design/Button.svelte';
  import { CloseIcon, DownIcon, UpIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import TextInput from '../../design/TextInput.svelte';
  import { reported } from '../../design/toasts.svelte';
  import { serial } from '../../lib/scheduling';
  import { project } from '../../project/project.svelte';
  import { afterAsking } from '../../project/things';
  import { keptLabels } from './cells';

  let { table, column }: { table: string; column: ColumnView } = $props();

  let error = $state<string | null>(null);
  let fresh = $state('');
  const enqueue = serial();

  /** Starts from the stored labels, which quick typing may have run ahead of those shown. */
  async function change(how: (labels: LabelChange[]) => LabelChange[]) {
    const { id } = column;
    const work = enqueue(async () => {
      const stored = (await call('table', { id: table })).columns.find((other) => other.id === id);
      if (stored) await project.edit('set_labels', { column: id, labels: how(keptLabels(stored)) });
    });
    error = await refusal(project.prepare(work));
    return error === null;
  }

  const rename = (old: string, name: string) =>
    change((labels) => labels.map((label) => (label.old === old ? { old, name } : label)));

  const swap = (at: number) =>
    change((labels) => [
      ...labels.slice(0, at),
      ...labels.slice(at, at + 2).reverse(),
      ...labels.slice(at + 2),
    ]);

  async function add() {
    const name = fresh.trim();
    fresh = '';
    if (name && !(await change((labels) => [...labels, { old: null, name }]))) fresh ||= name;
  }

  async function remove(name: string) {
    const users = await reported(call('label_used_by', { column: column.id, label: name }));
    if (!users) return;
    await afterAsking({ kind: 'label', name }, users, async () => {
      await change((labels) => labels.filter(({ old }) => old !== name));
    });
  }
</script>

<div class="stack gap-1" role="group" aria-label="Labels">
  <span class="field-label">Labels</span>
  {#each column.labels as label, at (label)}
    <div class="row gap-0">
      <div class="grow">
        <TextInput
          label="Label {label}"
          value={label}
          oncommit={(name) => rename(label, name)}
          onrevert={() => (error = null)}
        />
      </div>
      <Button small icon={UpIcon} title="Move {label} up" disabled={at === 0} onclick={() => swap(at - 1)} />
      <Button
        small
        icon={DownIcon}
        title="Move {label} down"
        disabled={at === column.labels.length - 1}
        onclick={() => swap(at)}
      />
      <Button small icon={CloseIcon} title="Delete {label}" onclick={() => remove(label)} />
    </div>
  {/each}
  <input
    class="box"
    aria-label="New label"
    placeholder="Add a label"
    spellcheck="false"
    bind:value={fresh}
    onkeydown={(event) => event.key === 'Enter' && !event.isComposing && add()}
    onblur={add}
  />
  {#if error}<Notice>{error}</Notice>{/if}
</div>

<style>
  .grow {
    margin-right: var(--space-1);
  }
</style>
