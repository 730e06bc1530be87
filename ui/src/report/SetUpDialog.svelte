<!-- Makes a row for a scenario, such as a skill, and connects it. -->
<script lang="ts">
  import { project } from '../project/project.svelte';
  import { query } from '../project/query.svelte';
  import { Host } from './host.svelte';
  import QuestionsDialog from './QuestionsDialog.svelte';

  let { id, key, title, close }: { id: string; key: string; title: string; close: () => void } = $props();

  const host = new Host();
  const answers = $derived({ id, key, options: host.options });
  const asked = query('set_up_questions', () => answers);

  async function run() {
    await project.edit('set_up', answers);
    close();
  }
</script>

<QuestionsDialog {title} {asked} {host} {run} {close} />
