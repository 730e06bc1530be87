<!-- "What moves this?" on the Targets page. It follows the project. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { project } from '../../project/project.svelte';
  import { Search } from './search.svelte';
  import { tuningState } from './state.svelte';
  import Tornado from './Tornado.svelte';

  let { id }: { id: string } = $props();

  const job = new Search('influences');
  $effect(() => {
    const [target] = [id, project.revision];
    untrack(() => void job.start({ target, for_solve: false }));
  });
  $effect(() => () => job.clear());
</script>

<Tornado
  {job}
  hint="Click a bar to sweep its input."
  onpick={(input) => tuningState().sweeper.openFor({ id }, [input])}
/>
