<script lang="ts">
  import type { SolveAim, SolveChange } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import Empty from '../../design/Empty.svelte';
  import { AddIcon, SolveIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import Section from '../../design/Section.svelte';
  import Segmented from '../../design/Segmented.svelte';
  import { numbers } from '../../lib/numbers';
  import Progress from '../../project/Progress.svelte';
  import { project } from '../../project/project.svelte';
  import { addThing } from '../../project/things';
  import Status from '../../verdicts/Status.svelte';
  import ProposalView from './ProposalView.svelte';
  import { tuningState } from './state.svelte';
  import ToolPage from './ToolPage.svelte';
  import Tornado from './Tornado.svelte';
  import Values from './Values.svelte';
  import VaryList from './VaryList.svelte';

  type Choices<T> = { value: T; label: string; help: string }[];

  const CHANGES: Choices<SolveChange> = [
    { value: 'smallest', label: 'Smallest', help: 'The numbers share the change' },
    { value: 'fewest', label: 'Fewest', help: 'As few numbers as possible move, however far' },
  ];
  const AIMS: Choices<SolveAim> = [
    { value: 'middle', label: 'Middle', help: 'Leaves room for later edits' },
    { value: 'inside', label: 'Just inside', help: 'Takes the least change' },
  ];

  const { solver } = tuningState();
  const { proposal, influences } = solver;
  const { targets } = $derived(project.outline);
  const missed = $derived(solver.counting.filter(({ status }) => status === 'missed'));
  const isReady = $derived(solver.vary.length > 0 && solver.counting.length > 0);
  const best = $derived(proposal.progress?.so_far?.type === 'solve' ? proposal.progress.so_far : null);

  function toggle(id: string) {
    const { ignored } = solver;
    solver.ignored = ignored.includes(id) ? ignored.filter((other) => other !== id) : [...ignored, id];
  }
</script>

<ToolPage action={{ label: 'Solve', icon: SolveIcon, isReady, run: () => solver.run() }}>
  {#snippet setup()}
    <Section title="What may move">
      <VaryList
        bind:list={solver.vary}
        targets={[...missed, ...solver.counting].map(({ id }) => id)}
        onadd={(tunable) => solver.add(tunable)}
      />
    </Section>
    <Section title="What to aim for">
      <div class="row">
        <span class="hint grow">Changes</span>
        <Segmented label="Changes" options={CHANGES} bind:value={solver.change} />
      </div>
      <div class="row">
        <span class="hint grow">In the band</span>
        <Segmented label="In the band" options={AIMS} bind:value={solver.aim} />
      </div>
    </Section>
    <Section title="Targets that count">
      <ul>
        {#each targets as { id, name, status } (id)}
          <li>
            <label class="row">
              <input type="checkbox" checked={!solver.ignored.includes(id)} onchange={() => toggle(id)} />
              <span class="grow clip" title={name}>{name}</span>
              <Status {status} />
            </label>
            {#if project.outline.review.observed.includes(id) && !solver.ignored.includes(id)}
              <label class="row hint fit">
                <input type="checkbox" value={id} bind:group={solver.fitted} />Aim at the playtests, not the
                band
              </label>
            {/if}
          </li>
        {:else}
          <li><Button small icon={AddIcon} onclick={() => addThing('target')}>Add a target</Button></li>
        {/each}
      </ul>
    </Section>
  {/snippet}

  {#if proposal.failure}<Notice boxed>{proposal.failure}</Notice>{/if}
  {#if proposal.progress}
    <Progress job={proposal} stage="Searching" />
    {#if best}
      <h2 class="heading">The best so far meets {numbers.full(best.met)} of {numbers.full(best.goals)}</h2>
      <p class="hint">This is an estimate. Each target is judged in full at the end.</p>
      {#if best.values.length > 0}<Values values={best.values} />{/if}
    {/if}
  {:else if proposal.value && proposal.isOutdated}
    <Empty
      icon={SolveIcon}
      title="The project has changed"
      text="The last proposal was for the numbers as they were, so it no longer applies."
    >
      <Button disabled={!isReady} onclick={() => solver.run()}>Solve again</Button>
    </Empty>
  {:else if proposal.value}
    <ProposalView
      proposal={proposal.value}
      isOutdated={!proposal.answers(solver.question)}
      close={() => proposal.clear()}
    />
  {/if}
  {#if influences.progress || influences.failure || (influences.value && !influences.isOutdated)}
    <h2 class="heading">{influences.value?.picture.title ?? 'What moves the target'}</h2>
    <Tornado
      job={influences}
      hint="Click a bar to let its input move."
      onpick={(input) => solver.add(input)}
    />
  {:else if !proposal.progress && !proposal.value}
    <Empty
      icon={SolveIcon}
      title={missed.length > 0 || targets.length === 0
        ? 'State the goal, get the numbers'
        : 'No target that counts is missed'}
      text="Choose what may move and which targets count. The answer is a proposal, which changes nothing until you accept it."
    >
      {#if missed[0]}
        {const first = $derived(missed[0])}
        <Button onclick={() => solver.openFor(first)}>Start from {first.name}</Button>
      {/if}
    </Empty>
  {/if}
</ToolPage>

<style>
  label {
    height: 26px;
  }
  .fit {
    padding-left: 21px;
  }
</style>
