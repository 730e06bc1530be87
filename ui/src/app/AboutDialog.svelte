<script lang="ts">
  import { appVersion } from '../backend/shell';
  import Dialog from '../design/Dialog.svelte';
  import Logo from '../design/Logo.svelte';

  let { close }: { close: () => void } = $props();
</script>

<Dialog title="About Prumo" width={400} {close}>
  <div class="row">
    <Logo size={48} />
    <p>
      <strong>Prumo {#await appVersion() then version}{version}{/await}</strong><br />
      <span class="soft">A workbench for balancing games</span>
    </p>
  </div>
  <p class="hint">
    Free under the MIT licence. The name is Portuguese for a plumb line. It uses RevoGrid, CodeMirror, Lucide
    icons, and the Inter and JetBrains Mono typefaces.
  </p>
</Dialog>
