<!-- How many tries a drop takes, or what an upgrade ladder costs, for the lucky and the unlucky. -->
<script lang="ts">
  import { query } from '../../project/query.svelte';
  import { Host } from '../../report/host.svelte';
  import Sheet from '../../report/Sheet.svelte';

  const host = new Host('odds');
  const asked = query('odds', () => ({ options: host.options }));
</script>

<Sheet {asked} {host} />
