<script lang="ts">
  import Empty from '../../design/Empty.svelte';
  import { SweepIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import Picker from '../../design/Picker.svelte';
  import Section from '../../design/Section.svelte';
  import Segmented from '../../design/Segmented.svelte';
  import FormulaEditor from '../../formula/FormulaEditor.svelte';
  import Progress from '../../project/Progress.svelte';
  import { project } from '../../project/project.svelte';
  import { tuningState } from './state.svelte';
  import SweepView from './SweepView.svelte';
  import ToolPage from './ToolPage.svelte';
  import VaryList from './VaryList.svelte';

  const POINTS = ['5', '11', '21', '41'].map((value) => ({ value, label: value }));

  const { sweeper } = tuningState();
  const job = sweeper.sweep;
  const measures = $derived([
    ...project.outline.targets.map(({ id, name }) => ({ value: id, label: name })),
    { value: '', label: 'A formula' },
  ]);
  const sweep = $derived(job.progress?.so_far?.type === 'sweep' ? job.progress.so_far.sweep : job.value);
  const stepped = $derived(sweeper.vary.filter(({ step }) => step.trim() !== '').length);
  const isOutdated = $derived(!job.progress && (job.isOutdated || !job.answers(sweeper.question)));
  const type = (text: string) => (sweeper.formula = text);

  $effect(() => {
    if (!measures.some(({ value }) => value === sweeper.target)) sweeper.target = '';
  });
</script>

<ToolPage action={{ label: 'Sweep', icon: SweepIcon, isReady: sweeper.isReady, run: () => sweeper.run() }}>
  {#snippet setup()}
    <Section title="What to watch">
      <Picker
        label="Watch"
        options={measures}
        value={sweeper.target}
        onpick={(id) => (sweeper.target = id)}
      />
      {#if sweeper.target === ''}
        <FormulaEditor label="Formula" value={sweeper.formula} ontype={type} oncommit={type} />
      {/if}
    </Section>
    <Section title="What to vary">
      <VaryList
        bind:list={sweeper.vary}
        targets={sweeper.target ? [sweeper.target] : []}
        onadd={(tunable) => sweeper.add(tunable)}
        oncurrent={() => sweeper.follow()}
        isSweep
      />
      {#if stepped === 0 || stepped < sweeper.vary.length}
        <div class="row">
          <span class="hint grow">{stepped === 0 ? 'Values of each' : 'Values of the other'}</span>
          <Segmented label="Values of each" options={POINTS} bind:value={sweeper.points} />
        </div>
      {/if}
    </Section>
  {/snippet}

  {#if job.failure}<Notice boxed>{job.failure}</Notice>{/if}
  {#if sweep}
    <SweepView {sweep} {isOutdated} isRunning={job.progress !== null} />
  {:else if !job.progress}
    <Empty
      icon={SweepIcon}
      title="See the whole range at once"
      text="Choose a target or a formula, and what to vary. One input gives a line, and two a heat map with the wanted band drawn on it."
    />
  {/if}
  <Progress {job} stage="Sweeping" />
</ToolPage>
