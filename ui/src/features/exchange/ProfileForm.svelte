<script lang="ts">
  import type { ExportFormat, ProfileView } from '../../backend/bindings';
  import { refusal } from '../../backend/failure';
  import Button from '../../design/Button.svelte';
  import { OpenIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import TextInput from '../../design/TextInput.svelte';
  import { reported } from '../../design/toasts.svelte';
  import { project } from '../../project/project.svelte';
  import { namesNew } from '../../project/things';
  import { profileFields } from './choice';
  import ExportChoices from './ExportChoices.svelte';
  import { browseForFolder } from './folders';

  let { profile, formats }: { profile: ProfileView; formats: ExportFormat[] } = $props();

  const needsOriginals = $derived(formats.find(({ name }) => name === profile.format)?.needs_originals);
  let error = $state<string | null>(null);

  async function store(fields: Record<string, string>) {
    const changes = Object.entries(fields).map(([field, input]) => ({ id: profile.id, field, input }));
    error = await refusal(project.apply(changes));
    return error === null;
  }

  async function browse() {
    const folder = await reported(browseForFolder());
    if (folder) await store({ folder });
  }
</script>

<ExportChoices choice={profile} {formats} onchange={(choice) => store(profileFields(choice))}>
  <span class="soft">Folder</span>
  <div>
    <div class="folder">
      <TextInput label="Folder" value={profile.folder} oncommit={(folder) => store({ folder })} />
      <Button icon={OpenIcon} onclick={browse}>Browse…</Button>
    </div>
    <p class="hint">
      {#if needsOriginals}The folder that was imported.{/if} From the project's own folder, such as Assets/Data.
      ~ is your home folder.
    </p>
  </div>
  <span class="soft">Name</span>
  <div {@attach namesNew(profile.id)}>
    <TextInput label="Name" value={profile.name} oncommit={(name) => store({ name })} />
  </div>
</ExportChoices>
{#if error}<Notice>{error}</Notice>{/if}

<style>
  .folder {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: var(--space-2);
  }
  p {
    margin-top: var(--space-1);
  }
</style>
