<!-- A number that is chosen for a view, and is no edit of the project. -->
<script lang="ts">
  import TextInput from '../design/TextInput.svelte';
  import { numbers } from '../lib/numbers';

  interface Props {
    label: string;
    value: number | null;
    onchange: (value: number | null) => void;
    percent?: boolean;
    placeholder?: string;
  }

  let { label, value, onchange, percent = false, placeholder }: Props = $props();
  let invalid = $state(false);

  function commit(typed: string) {
    const text = typed.trim();
    const number = numbers.read(text.replace(/%$/, ''));
    invalid = text !== '' && number === null;
    if (!invalid) onchange(number !== null && (percent || text.endsWith('%')) ? number / 100 : number);
    return Promise.resolve(!invalid);
  }
</script>

<div class="numeric-input" title={invalid ? 'Type a number.' : label}>
  <TextInput
    numeric
    {label}
    {placeholder}
    {invalid}
    unit={percent ? '%' : undefined}
    value={value === null ? '' : numbers.editable(value, { percent })}
    oncommit={commit}
    onrevert={() => (invalid = false)}
  />
</div>

<style>
  div {
    flex: none;
    width: 76px;
  }
</style>
