<!-- Every result of one cell of the matrix. -->
<script lang="ts">
  import type { HitChoices, MatrixChoices } from '../backend/bindings';
  import Button from '../design/Button.svelte';
  import { CloseIcon } from '../design/icons';
  import { navigation } from '../project/navigation.svelte';
  import Fault from '../scenarios/Fault.svelte';
  import { makeTarget, readingText } from '../scenarios/readings';
  import { intervalText } from '../targets/words';
  import { study } from '../scenarios/study.svelte';
  import { Choices } from './choices.svelte';

  interface Props {
    id: string;
    choices: MatrixChoices;
    cell: number;
    onclose: () => void;
  }

  let { id, choices, cell, onclose }: Props = $props();
  const pairing = study('pairing', () => ({ id, choices, cell }));

  function openHits() {
    const [attacker, defender] = pairing.value?.fighters ?? [];
    if (attacker && defender) new Choices<HitChoices>(id, 'hit', () => undefined).set({ attacker, defender });
    navigation.go({ kind: 'scenario', id, tab: 'hits' });
  }
</script>

<section aria-label="Pairing" aria-busy={pairing.stale && !pairing.failure}>
  <div class="row">
    <h3 class="grow clip">{pairing.value?.title}</h3>
    <Button small onclick={openHits}>Open in the hit lab</Button>
    <Button small icon={CloseIcon} title="Close the pairing" onclick={onclose} />
  </div>
  {#if pairing.failure}<Fault failure={pairing.failure} />{/if}
  <ul>
    {#each pairing.value?.readings ?? [] as reading (reading.name)}
      <li data-reading={reading.name}>
        <button
          class="item"
          title={[intervalText(reading), 'Click to make a target of it'].filter(Boolean).join('. ')}
          onclick={() => makeTarget(reading)}
        >
          <span class="grow clip soft">{reading.label}</span>
          <strong class="figure">{readingText(reading)}</strong>
        </button>
      </li>
    {/each}
  </ul>
</section>

<style>
  section {
    padding-top: var(--space-2);
    border-top: var(--line);
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(178px, 1fr));
    margin: 0 calc(-1 * var(--space-2));
  }
  .item {
    min-height: 24px;
  }
</style>
