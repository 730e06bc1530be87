<!-- Not a dialog: the chart and the strip stay in sight, to show what each fix would do. -->
<script lang="ts">
  import type { TargetView } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { CloseIcon, SolveIcon } from '../../design/icons';
  import { valueText } from '../../verdicts/words';
  import { tuningState } from '../tuning';
  import Fixes from './Fixes.svelte';

  let { target, close }: { target: TargetView; close: () => void } = $props();

  function openSolver() {
    void tuningState().solver.openFor({ id: target.id });
    close();
  }
</script>

<div
  class="panel floating fill"
  role="dialog"
  aria-label="Solve"
  tabindex="-1"
  {@attach (panel) => panel.focus()}
  onkeydown={(event) => event.key === 'Escape' && close()}
>
  <header>
    <div class="row">
      <h2 class="grow clip">{target.name}</h2>
      <Button small icon={CloseIcon} title="Close" onclick={close} />
    </div>
    <p class="hint">Now {valueText(target)}, wanted {target.band_text}. Point at a fix to preview it.</p>
  </header>
  <div class="stack scrolls">
    {#key target.id}<Fixes {target} />{/key}
  </div>
  <footer>
    <Button small icon={SolveIcon} onclick={openSolver}>Move several numbers…</Button>
  </footer>
</div>

<style>
  .panel {
    position: fixed;
    right: 6px;
    bottom: 44px;
    z-index: 20;
    width: max(var(--inspector) - 4px, 340px);
    max-height: 70vh;
    outline: none;
  }
  header {
    padding: 10px var(--space-2) 10px var(--space-3);
    border-bottom: var(--line);
  }
  footer {
    padding: var(--space-2) var(--space-3);
    border-top: var(--line);
  }
  .stack {
    gap: var(--space-1);
    padding: var(--space-2) var(--space-3) var(--space-3);
  }
</style>
