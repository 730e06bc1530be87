<script lang="ts">
  import type { ScenarioForm } from '../../backend/bindings';
  import Field from '../../forms/Field.svelte';
  import type { Host } from '../../report/host.svelte';
  import Report from '../../report/Report.svelte';
  import Fault from '../../simulation/Fault.svelte';
  import MappingEditor from './MappingEditor.svelte';
  import Settings from './Settings.svelte';

  let { form, host }: { form: ScenarioForm; host: Host } = $props();

  const id = $derived(form.id);
  const elsewhere = $derived(form.tabs.flatMap(({ sections }) => sections));
</script>

{#if form.glance}<div class="glance"><Report key={form.glance} {host} /></div>{:else if form.fault}<div
    class="fault"
  >
    <Fault failure={form.fault} />
  </div>{/if}
<div class="sheet">
  {#each form.sections.filter(({ key }) => !elsewhere.includes(key)) as { key, title, settings } (key)}
    <section class="stack" aria-label={title}>
      <h2>{title}</h2>
      <Settings {id} {settings} />
    </section>
  {/each}
  {#if form.mappings.length > 0}
    <section class="stack" aria-label="Tables">
      <div>
        <h2>Tables that take part</h2>
        <p class="hint">
          A step, such as <code>name = formula</code>, fills a role or adds a stat for the rules, and leaves
          the table as it is. The pickers under Set-up write these steps.
        </p>
      </div>
      {#each form.mappings as mapping (mapping.table)}<MappingEditor {id} {mapping} />{/each}
    </section>
  {/if}
  <section class="stack" aria-label="About">
    <div>
      <h2>About</h2>
      <p class="hint">{form.help}</p>
    </div>
    <Field {id} field={form.like} />
    <Field {id} field={form.note} />
  </section>
</div>

<style>
  .glance {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    padding: var(--space-1) max(var(--space-5), 50% - 480px);
    border-bottom: var(--line);
    background: var(--sunken);
  }
  .fault {
    padding: var(--space-2) var(--space-4) 0;
  }
  .sheet {
    gap: var(--space-4);
    padding-top: var(--space-4);
  }
  section + section {
    padding-top: var(--space-4);
    border-top: var(--line);
  }
</style>
