<!-- A constant's, a target's or a profile's line in its list, which unfolds to its form. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../design/Button.svelte';
  import { DeleteIcon, DownIcon, RightIcon } from '../design/icons';
  import type { Thing, ThingKind } from './kinds';
  import { navigation } from './navigation.svelte';
  import { deleteThing } from './things';

  interface Props {
    thing: Thing & { kind: ThingKind };
    line: Snippet<[toggle: () => void]>;
    children: Snippet;
  }

  let { thing, line, children }: Props = $props();

  const isOpen = $derived(navigation.page.id === thing.id);
  const toggle = () => navigation.go({ kind: thing.kind, id: isOpen ? undefined : thing.id });
</script>

<li data-name={thing.name}>
  <div class="row line" {@attach (element) => void (isOpen && element.scrollIntoView({ block: 'nearest' }))}>
    {@render line(toggle)}
    <Button
      small
      icon={isOpen ? DownIcon : RightIcon}
      title="Settings of {thing.name}"
      aria-expanded={isOpen}
      onclick={toggle}
    />
  </div>
  {#if isOpen}
    <div class="stack details">
      {@render children()}
      <div>
        <Button small icon={DeleteIcon} onclick={() => deleteThing(thing)}>Delete {thing.kind}</Button>
      </div>
    </div>
  {/if}
</li>

<style>
  .line {
    min-height: 38px;
    padding: 0 var(--space-2) 0 var(--space-4);
    scroll-margin: var(--space-6) 0 360px;
  }
  .details {
    padding: var(--space-4);
    border-top: var(--line);
    background: var(--sunken);
  }
  li:last-child .details {
    border-radius: 0 0 var(--radius-lg) var(--radius-lg);
  }
</style>
