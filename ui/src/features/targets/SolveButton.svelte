<script lang="ts">
  import type { TargetView } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { solve } from './solving.svelte';

  let { target }: { target: TargetView } = $props();
</script>

<!-- It keeps its room while hidden, so that a row does not shift as a drag crosses the band. -->
<span style:visibility={target.status === 'missed' ? 'visible' : 'hidden'}>
  <Button small onclick={() => solve(target)}>Solve</Button>
</span>
