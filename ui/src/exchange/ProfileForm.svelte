<script lang="ts">
  import type { ExportFormat, ProfileView } from '../backend/bindings';
  import { refusal } from '../backend/failure';
  import Notice from '../design/Notice.svelte';
  import TextInput from '../design/TextInput.svelte';
  import { project } from '../project/project.svelte';
  import { namesNew } from '../project/things';
  import { profileFields } from './choice';
  import ExportChoices from './ExportChoices.svelte';

  let { profile, formats }: { profile: ProfileView; formats: ExportFormat[] } = $props();

  let error = $state<string | null>(null);

  async function store(fields: Record<string, string>) {
    const changes = Object.entries(fields).map(([field, input]) => ({ id: profile.id, field, input }));
    error = await refusal(project.apply(changes));
    return error === null;
  }
</script>

<ExportChoices choice={profile} {formats} onchange={(choice) => store(profileFields(choice))}>
  <span class="soft">Folder</span>
  <div>
    <TextInput label="Folder" value={profile.folder} oncommit={(folder) => store({ folder })} />
    <p class="hint">From the project's own folder, such as Assets/Data.</p>
  </div>
  <span class="soft">Name</span>
  <div {@attach namesNew(profile.id)}>
    <TextInput label="Name" value={profile.name} oncommit={(name) => store({ name })} />
  </div>
</ExportChoices>
{#if error}<Notice>{error}</Notice>{/if}

<style>
  p {
    margin-top: var(--space-1);
  }
</style>
