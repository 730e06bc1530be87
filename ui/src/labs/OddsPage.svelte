<!-- How many tries a drop takes, or what an upgrade ladder costs, for the lucky and the unlucky. -->
<script lang="ts">
  import type { OddsQuery } from '../backend/bindings';
  import Notice from '../design/Notice.svelte';
  import Segmented from '../design/Segmented.svelte';
  import FormulaEditor from '../formula/FormulaEditor.svelte';
  import { query } from '../project/query.svelte';
  import Readings from '../scenarios/Readings.svelte';
  import Bench from './Bench.svelte';
  import { Choices } from './choices.svelte';
  import NumberInput from './NumberInput.svelte';
  import Picture from './Picture.svelte';

  type Of<T> = Omit<Extract<OddsQuery, { type: T }>, 'type'>;
  type Chosen = Pick<OddsQuery, 'type'> & Of<'drop'> & Of<'ladder'>;

  const KINDS: { value: Chosen['type']; label: string }[] = [
    { value: 'drop', label: 'A drop' },
    { value: 'ladder', label: 'An upgrade ladder' },
  ];
  const EXAMPLE: Chosen = {
    type: 'drop',
    chance: 0.01,
    rise: null,
    from_try: null,
    chances: '[100%, 60%, pity(30%, 10%)]',
    costs: '[10, 20, 40]',
  };

  const choices = new Choices('project', 'odds', () => EXAMPLE);
  const chosen = $derived(choices.value ?? EXAMPLE);
  const odds = query('odds', () => chosen);
</script>

<Bench>
  {#snippet controls()}
    <div>
      <p class="hint">Odds of</p>
      <Segmented
        label="Odds of"
        options={KINDS}
        bind:value={() => chosen.type, (type) => choices.set({ type })}
      />
    </div>
    {#if chosen.type === 'drop'}
      <div>
        <p class="hint">Chance</p>
        <NumberInput
          percent
          label="Chance"
          value={chosen.chance}
          onchange={(it) => choices.set({ chance: it ?? 0 })}
        />
      </div>
      <div>
        <p class="hint">Each failure adds</p>
        <NumberInput
          percent
          label="Each failure adds"
          placeholder="nothing"
          value={chosen.rise}
          onchange={(rise) => choices.set({ rise })}
        />
      </div>
      {#if chosen.rise !== null}
        <div>
          <p class="hint">From try</p>
          <NumberInput
            label="From try"
            placeholder="2"
            value={chosen.from_try}
            onchange={(from_try) => choices.set({ from_try })}
          />
        </div>
      {/if}
    {:else}
      <div class="formula">
        <p class="hint">The chance of each step, as in <code>[u.chance for u in upgrades]</code></p>
        <FormulaEditor
          quiet
          label="Chances"
          value={chosen.chances}
          oncommit={(chances) => choices.set({ chances })}
        />
      </div>
      <div class="formula">
        <p class="hint">The cost of a try at each step, or 1 to count tries</p>
        <FormulaEditor
          quiet
          label="Costs"
          value={chosen.costs}
          oncommit={(costs) => choices.set({ costs })}
        />
      </div>
    {/if}
  {/snippet}
  {#if odds.failure}
    <Notice boxed>{odds.failure.message}</Notice>
  {:else if odds.value}
    <div class="stack found" aria-busy={odds.stale}>
      <Readings readings={odds.value.readings} />
      {#if !odds.value.is_exact}
        <Notice tone="info">
          There are too many different totals, so the percentiles use rounded costs.
        </Notice>
      {/if}
      <div class="pictures">
        <Picture picture={odds.value.amounts} />
        <Picture picture={odds.value.within} />
      </div>
    </div>
  {/if}
</Bench>

<style>
  .formula {
    flex: 1 1 340px;
    min-width: 0;
  }
  .found {
    flex: 1;
    padding-top: var(--space-2);
  }
  .pictures {
    display: flex;
    flex: 1;
    gap: var(--space-4);
    max-height: 480px;
  }
</style>
