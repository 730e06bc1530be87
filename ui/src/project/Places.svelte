<script lang="ts">
  import type { Place } from '../backend/bindings';
  import { KIND_ICONS, kindAt } from './kinds';
  import { navigation } from './navigation.svelte';

  let { places, ongo }: { places: Place[]; ongo?: () => void } = $props();

  function go(place: Place) {
    navigation.goTo(place);
    ongo?.();
  }
</script>

<ul class="bleed">
  {#each places as place, index (index)}
    {const Glyph = $derived(KIND_ICONS[kindAt(place)])}
    <li>
      <button type="button" class="item" title={place.label} onclick={() => go(place)}>
        <Glyph /><span class="clip">{place.label}</span>
      </button>
    </li>
  {/each}
</ul>
