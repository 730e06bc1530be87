<!-- Each status has its own shape, and not only its own colour. -->
<script lang="ts">
  import type { TargetStatus } from '../backend/bindings';
  import { ErrorIcon, MetIcon, MissedIcon, SimulatingIcon, UnsureIcon } from '../design/icons';

  let { status, stale = false }: { status: TargetStatus; stale?: boolean } = $props();

  const LOOKS = {
    met: { Glyph: MetIcon, color: 'var(--good)', label: 'Holds' },
    missed: { Glyph: MissedIcon, color: 'var(--warn)', label: 'Missed' },
    unsure: { Glyph: UnsureIcon, color: 'var(--ink-soft)', label: 'Unsure' },
    error: { Glyph: ErrorIcon, color: 'var(--bad)', label: 'Error' },
  };
  const STALE = { Glyph: SimulatingIcon, color: 'var(--ink-soft)', label: 'Being simulated' };
  const { Glyph, color, label } = $derived(stale ? STALE : LOOKS[status]);
</script>

<span class="row" role="img" aria-label={label} title={label}><Glyph {color} /></span>
