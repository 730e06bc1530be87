<!-- Each status has its own shape, and not only its own colour. -->
<script lang="ts">
  import type { TargetStatus } from '../backend/bindings';
  import { ErrorIcon, MetIcon, MissedIcon } from '../design/icons';

  let { status }: { status: TargetStatus } = $props();

  const LOOKS = {
    met: { Glyph: MetIcon, color: 'var(--good)', label: 'Holds' },
    missed: { Glyph: MissedIcon, color: 'var(--warn)', label: 'Missed' },
    error: { Glyph: ErrorIcon, color: 'var(--bad)', label: 'Error' },
  };
  const { Glyph, color, label } = $derived(LOOKS[status]);
</script>

<span role="img" aria-label={label} title={label}><Glyph {color} /></span>

<style>
  span {
    display: flex;
  }
</style>
