<!-- Stores a lab's choices in its scenario, whose settings have the same names. -->
<script lang="ts" generics="T extends Record<string, string | number | null>">
  import Button from '../design/Button.svelte';
  import { reported } from '../design/toasts.svelte';
  import { project } from '../project/project.svelte';
  import type { Choices } from './choices.svelte';

  let { id, choices }: { id: string; choices: Choices<T> } = $props();

  async function keep() {
    await project.apply(Object.entries(choices.value ?? {}).map(([field, input]) => ({ id, field, input })));
    choices.reset();
  }
</script>

{#if choices.isChanged}
  <Button
    small
    title="Everyone who opens the project then starts from these choices"
    onclick={() => reported(keep())}
  >
    Keep in the project
  </Button>
  <Button small look="quiet" onclick={() => choices.reset()}>Reset</Button>
{/if}
