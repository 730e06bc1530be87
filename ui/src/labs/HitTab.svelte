<script lang="ts">
  import { untrack } from 'svelte';
  import type { HitChoices } from '../backend/bindings';
  import Button from '../design/Button.svelte';
  import { SwapIcon } from '../design/icons';
  import Notice from '../design/Notice.svelte';
  import Picker from '../design/Picker.svelte';
  import Step from '../inspector/Step.svelte';
  import { shownText } from '../lib/numbers';
  import { query } from '../project/query.svelte';
  import type { TabProps } from '../scenarios/engines';
  import { study } from '../scenarios/study.svelte';
  import StudyStatus from '../scenarios/StudyStatus.svelte';
  import Bench from './Bench.svelte';
  import { Choices } from './choices.svelte';
  import FighterChoice from './FighterChoice.svelte';
  import Figures from './Figures.svelte';
  import HitSweep from './HitSweep.svelte';
  import Picture from './Picture.svelte';
  import UnitStats from './UnitStats.svelte';

  let { thing }: TabProps = $props();

  const id = untrack(() => thing.id);
  const offered = query('lab_choices', () => ({ id }));
  const choices = new Choices<HitChoices>(id, 'hit', () => {
    const row = offered.value?.tables[0]?.rows[0]?.value;
    const any = row === undefined ? undefined : { row, level: null };
    const [attacker, defender] = [offered.value?.attacker ?? any, offered.value?.defender ?? any];
    return attacker && defender && { attacker, defender, strike: '' };
  });
  let roll = $state(0);
  const hit = study('hit', () => (choices.value ? { id, choices: choices.value } : null));
  const steps = study('hit_steps', () => (choices.value ? { id, choices: choices.value, roll } : null));
</script>

<Bench>
  {#snippet controls()}
    {#if offered.value && choices.value}
      {const { tables, strikes } = $derived(offered.value)}
      {const { attacker, defender, strike } = $derived(choices.value)}
      <FighterChoice
        label="Attacker"
        {tables}
        fighter={attacker}
        onchange={(it) => choices.set({ attacker: it })}
      />
      <FighterChoice
        label="Defender"
        {tables}
        fighter={defender}
        onchange={(it) => choices.set({ defender: it })}
      />
      <div class="rule">
        <span class="hint">With</span>
        <div>
          <Picker
            label="Attack, skill or rule"
            options={strikes}
            value={strike}
            onpick={(it) => choices.set({ strike: it })}
          />
          <Button
            icon={SwapIcon}
            title="Swap attacker and defender"
            onclick={() => choices.set({ attacker: defender, defender: attacker })}
          />
        </div>
      </div>
    {:else if offered.value}
      <Notice tone="info" boxed>
        The hit lab tries one unit on another. Give this scenario its sides first.
      </Notice>
    {/if}
  {/snippet}
  <StudyStatus study={hit}>
    {#if hit.value}<div aria-busy={hit.stale}><Figures figures={hit.value.figures} /></div>{/if}
  </StudyStatus>
  {#if hit.value && hit.args}
    {const { amounts, kills, stats, notes, is_exact } = $derived(hit.value)}
    <div class="pair" aria-busy={hit.stale}>
      <Picture picture={amounts} height={180} />
      {#if kills}<Picture picture={kills} height={180} />{/if}
    </div>
    {#if is_exact}
      <p class="hint">Exact: every way that the chances can fall is counted.</p>
    {:else}
      <Notice tone="info">
        Estimated: there are too many ways for the chances to fall to count them all.
      </Notice>
    {/if}
    {#each notes as note (note)}<Notice tone="info">{note}</Notice>{/each}
    <div class="working" aria-busy={hit.stale}>
      <section aria-label="Steps">
        <div class="row">
          <h3 class="heading grow">One hit, step by step</h3>
          <Button small look="quiet" onclick={() => (roll += 1)}>Roll again</Button>
        </div>
        {#if steps.value}
          <ul>
            {#each steps.value.parts as part, index (index)}
              <Step step={part} startsOpen={steps.value.parts.length === 1} />
            {:else}
              <li><code>{steps.value.text} = {shownText(steps.value.value)}</code></li>
            {/each}
          </ul>
        {/if}
      </section>
      <UnitStats {id} title="Attacker's stats" unit={hit.args.choices.attacker} stats={stats[0]} />
      <UnitStats {id} title="Defender's stats" unit={hit.args.choices.defender} stats={stats[1]} />
    </div>
    <HitSweep {id} choices={hit.args.choices} {stats} />
  {/if}
</Bench>

<style>
  .rule {
    flex: 0 1 152px;
    min-width: 0;
  }
  .rule div {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
  }
  .pair,
  .working {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: var(--space-4);
  }
  .working {
    grid-template-columns: minmax(0, 2fr);
    padding-top: var(--space-2);
    border-top: var(--line);
  }
</style>
