<script lang="ts">
  import type { Exported } from '../../backend/bindings';
  import { asFailure } from '../../backend/failure';
  import { componentJob } from '../../backend/job.svelte';
  import { call } from '../../backend/shell';
  import Button from '../../design/Button.svelte';
  import Empty from '../../design/Empty.svelte';
  import { AddIcon, ExportIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import { openOverlay } from '../../design/overlay';
  import { reported } from '../../design/toasts.svelte';
  import Toggle from '../../design/Toggle.svelte';
  import PageHeader from '../../page/PageHeader.svelte';
  import Progress from '../../project/Progress.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import ThingLine from '../../project/ThingLine.svelte';
  import { addThing } from '../../project/things';
  import type { Question } from './consent';
  import ConsentDialog from './ConsentDialog.svelte';
  import ExportResult from './ExportResult.svelte';
  import ProfileForm from './ProfileForm.svelte';

  const job = componentJob();
  const profiles = query('profiles', () => ({}));
  const formats = query('export_formats', () => ({}));
  const ids = $derived(profiles.value?.map(({ id }) => id) ?? []);

  let isRunning = $state(false);
  let last = $state.raw<{ revision: number; exported?: Exported; error?: string }>();
  // After an edit, the files no longer hold what the project does.
  const outcome = $derived(last?.revision === project.revision ? last : undefined);

  async function run(ids: string[], is_allowed = false, replace = false) {
    [isRunning, last] = [true, undefined];
    await project.settled();
    const { revision } = project;
    try {
      last = { revision, exported: await job.call('run_profiles', { ids, is_allowed, replace }) };
    } catch (error) {
      const { code, message } = asFailure(error);
      if (code === 'needs_consent' || code === 'would_replace') {
        const agree = () => run(ids, is_allowed || code === 'needs_consent', code === 'would_replace');
        openOverlay<Question>(ConsentDialog, { code, message, agree });
      } else if (code !== 'stale') last = { revision, error: message };
    }
    isRunning = false;
  }

  /** A first run by hand asks whatever a run by itself could not. */
  async function setLive(id: string, is_live: boolean) {
    await reported(call('set_profile_live', { id, is_live }));
    await project.refresh();
    if (is_live) await run([id]);
  }
</script>

<PageHeader icon={ExportIcon} title="Exports" summary="Profiles that send the numbers to the game">
  {#if ids.length > 1}
    <Button look="quiet" icon={ExportIcon} disabled={isRunning} onclick={() => run(ids)}>Export all</Button>
  {/if}
  <Button look="quiet" icon={AddIcon} title="Add a profile" onclick={() => addThing('profile')}>
    Profile
  </Button>
</PageHeader>

{#if profiles.value?.length === 0}
  <Empty
    icon={ExportIcon}
    title="No export profiles yet"
    text="A profile remembers what to export, in which format and to which folder. One click then brings the game up to date."
  >
    <Button look="primary" icon={AddIcon} onclick={() => addThing('profile')}>Add a profile</Button>
  </Empty>
{:else if profiles.value}
  <div class="sheet">
    <ul class="card">
      {#each profiles.value as profile (profile.id)}
        {const { id, name, summary, problem } = $derived(profile)}
        <ThingLine thing={{ kind: 'profile', id, name }}>
          {#snippet about()}
            {#if problem}<Notice>{problem}</Notice>{:else}<span class="clip hint">{summary}</span>{/if}
          {/snippet}
          {#snippet line()}
            <Toggle
              label="Export {name} after each change"
              on={profile.is_live}
              ontoggle={(isLive) => setLive(id, isLive)}
            />
            <span class="hint">Live</span>
            <Button icon={ExportIcon} title="Export {name}" disabled={isRunning} onclick={() => run([id])}>
              Export
            </Button>
          {/snippet}
          <ProfileForm {profile} formats={formats.value ?? []} />
        </ThingLine>
      {/each}
    </ul>
    {#if isRunning}<Progress {job} />{/if}
    {#if outcome}
      <div {@attach (element) => void element.scrollIntoView({ block: 'nearest' })}>
        {#if outcome.exported}<ExportResult exported={outcome.exported} />{/if}
        {#if outcome.error}<Notice boxed>{outcome.error}</Notice>{/if}
      </div>
    {/if}
  </div>
{/if}
