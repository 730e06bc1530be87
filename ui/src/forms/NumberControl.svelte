<!-- A number's field, and its slider if it has a range. A drag is previewed, and stored once on release. -->
<script lang="ts">
  import type { Control, Field } from '../backend/bindings';
  import Slider from '../design/Slider.svelte';
  import TextInput from '../design/TextInput.svelte';
  import { numbers } from '../lib/numbers';
  import { preview } from '../project/preview.svelte';
  import { project } from '../project/project.svelte';

  interface Props {
    id: string;
    field: Field;
    control: Extract<Control, { type: 'number' }>;
    invalid: boolean;
    attempt: (work: Promise<unknown>) => Promise<boolean>;
    onrevert: () => void;
  }

  let { id, field, control, invalid, attempt, onrevert }: Props = $props();

  // The form is fetched again after a change, so the released value is shown until that arrives.
  let released = $derived.by<number | null>(() => (void field, null));
  const tried = $derived(preview.changes.find((change) => change.id === id && change.field === field.key));
  const value = $derived(tried?.input ?? released ?? field.value);
  const text = $derived(typeof value === 'number' ? numbers.editable(value, control) : String(value ?? ''));

  const changes = (input: number) => [{ id, field: field.key, input }];

  async function release(input: number) {
    released = input;
    released = (await attempt(preview.commit(changes(input)))) ? input : null;
  }
</script>

<TextInput
  numeric
  label={field.label}
  value={text}
  unit={control.percent ? '%' : control.unit}
  placeholder={control.empty ?? undefined}
  {invalid}
  {onrevert}
  oncommit={(typed) => attempt(project.set(id, field.key, typed.trim() || null))}
/>
{#if control.slider}
  <div class="slider">
    <Slider
      label={field.label}
      range={control.slider}
      value={typeof value === 'number' ? value : control.slider.min}
      onmove={(input) => preview.show(changes(input))}
      onrelease={release}
    />
  </div>
{/if}
