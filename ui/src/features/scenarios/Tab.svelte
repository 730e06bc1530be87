<!-- A tab that the scenario's engine lays out. -->
<script lang="ts">
  import { query } from '../../project/query.svelte';
  import type { Host } from '../../report/host.svelte';
  import Sheet from '../../report/Sheet.svelte';

  let { key, host }: { key: string; host: Host } = $props();

  const asked = query('scenario_tab', () => ({ id: host.id, key, options: host.options }));
</script>

<Sheet {asked} {host} />
