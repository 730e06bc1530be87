<script lang="ts">
  import type { Exported } from '../../backend/bindings';
  import Notice from '../../design/Notice.svelte';
  import { fileName, folderOf } from '../../lib/paths';

  let { exported }: { exported: Exported } = $props();

  const folders = $derived([...new Set(exported.files.map(folderOf))]);
  const namesIn = (folder: string) => exported.files.filter((it) => folderOf(it) === folder).map(fileName);
</script>

<div class="stack" role="group" aria-label="What was exported">
  <Notice tone="good" boxed>
    {#each folders as folder (folder)}<p>Wrote {namesIn(folder).join(', ')} in {folder}</p>{:else}<p>
        No file was changed.
      </p>{/each}
  </Notice>
  {#if exported.warnings.length > 0}
    <Notice tone="warn" boxed>
      <ul>
        {#each exported.warnings as warning, index (index)}<li>{warning}</li>{/each}
      </ul>
    </Notice>
  {/if}
</div>

<style>
  ul {
    max-height: 240px;
    overflow: hidden auto;
  }
  li + li {
    margin-top: var(--space-2);
  }
</style>
