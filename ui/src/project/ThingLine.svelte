<!-- A constant's, a target's or a profile's line in its list, which unfolds to its form. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../design/Button.svelte';
  import { DeleteIcon } from '../design/icons';
  import Unfolding from '../design/Unfolding.svelte';
  import type { Thing, ThingKind } from './kinds';
  import { navigation } from './navigation.svelte';
  import { deleteThing } from './things';

  interface Props {
    thing: Thing & { kind: ThingKind };
    about?: Snippet;
    line: Snippet<[toggle: () => void]>;
    children: Snippet;
  }

  let { thing, about, line: rest, children }: Props = $props();

  const isOpen = $derived(navigation.page.id === thing.id);
  const toggle = () => navigation.go({ kind: thing.kind, id: isOpen ? undefined : thing.id });
</script>

<Unfolding name={thing.name} {isOpen} {toggle} {about}>
  {#snippet line()}{@render rest(toggle)}{/snippet}
  {@render children()}
  <div>
    <Button small icon={DeleteIcon} onclick={() => deleteThing(thing)}>Delete {thing.kind}</Button>
  </div>
</Unfolding>
