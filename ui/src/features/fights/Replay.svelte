<script lang="ts">
  import type { WhichFight } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { BackIcon } from '../../design/icons';
  import Segmented from '../../design/Segmented.svelte';
  import TextInput from '../../design/TextInput.svelte';
  import { toasts } from '../../design/toasts.svelte';
  import type { Thing } from '../../project/kinds';
  import { navigation } from '../../project/navigation.svelte';
  import { study } from '../../simulation/study.svelte';
  import StudyStatus from '../../simulation/StudyStatus.svelte';
  import Player from './Player.svelte';

  let { thing }: { thing: Thing } = $props();

  type Example = Exclude<WhichFight['type'], 'number'>;

  const EXAMPLES: { value: Example; label: string; help: string }[] = [
    { value: 'typical', label: 'Typical', help: 'The fight in the middle' },
    { value: 'best', label: 'Best', help: 'The one that goes best for the allies' },
    { value: 'worst', label: 'Worst', help: 'The one that goes worst for them' },
  ];

  let fight = $state.raw<WhichFight>({ type: 'typical' });
  const other = $derived(navigation.page.replay);
  const asked = study('fight_replay', () => ({ id: thing.id, fight, variant: other?.variant }));
  const replay = $derived(asked.value);
  const shownNumber = $derived(fight.type === 'number' ? fight.number : replay?.number);

  async function choose(text: string) {
    const isNumber = /^[1-9]\d{0,8}$/.test(text.trim());
    if (isNumber) fight = { type: 'number', number: Number(text) };
    else toasts.show('warn', 'A fight’s number is a whole number, from 1.');
    return isNumber;
  }
</script>

<div class="fill full-bleed">
  <div class="bar">
    {#if other}
      <div class="row" role="group" aria-label="Whose fight">
        <Button small icon={BackIcon} onclick={() => navigation.go(other.from)}>Back</Button>
        <strong class="clip" title={other.variant}>{other.title}</strong>
      </div>
    {/if}
    <StudyStatus study={asked}>
      <Segmented
        label="Example"
        options={EXAMPLES}
        bind:value={
          () => (fight.type === 'number' ? undefined : fight.type),
          (type) => (fight = { type: type ?? 'typical' })
        }
      />
      <span class="heading">Fight</span>
      <div class="number flex-none">
        <TextInput numeric label="Fight number" value={String(shownNumber ?? '')} oncommit={choose} />
      </div>
      <span class="clip" aria-label="Ending" aria-busy={asked.stale}>{replay?.ending}</span>
    </StudyStatus>
  </div>
  {#if replay}<Player {thing} {replay} variant={other?.variant} stale={asked.stale} />{/if}
</div>

<style>
  .bar {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    padding: var(--space-2) var(--space-4);
  }
  .number {
    width: 72px;
  }
</style>
