<!-- Lines under the thing that each belongs to. A click goes to its place. -->
<script lang="ts">
  import type { Place } from '../../backend/bindings';
  import { ErrorIcon, InfoIcon, MissedIcon } from '../../design/icons';
  import { KIND_ICONS, THING_KINDS, thingsOf } from '../../project/kinds';
  import { navigation, type Page } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';

  const TONES = {
    error: { Glyph: ErrorIcon, color: 'var(--bad)', name: 'Error' },
    warning: { Glyph: MissedIcon, color: 'var(--warn)', name: 'Warning' },
    note: { Glyph: InfoIcon, color: 'var(--ink-faint)', name: 'Note' },
  };

  interface Line {
    place: Place;
    text: string;
    tone: keyof typeof TONES;
    /** Where a click goes, if not to its place. */
    page?: Omit<Page, 'kind'>;
  }

  let { lines }: { lines: Line[] } = $props();

  const groups = $derived(
    THING_KINDS.flatMap((kind) => thingsOf(project.outline, kind))
      .map((thing) => ({ ...thing, own: lines.filter(({ place }) => place.id === thing.id) }))
      .filter(({ own }) => own.length > 0),
  );
</script>

{#each groups as { id, kind, name, own } (id)}
  {const KindGlyph = $derived(KIND_ICONS[kind])}
  <h3 class="row heading"><KindGlyph />{name}</h3>
  <ul>
    {#each own as { place, text, tone, page }, index (index)}
      {const { Glyph, color, name: meaning } = $derived(TONES[tone])}
      <li>
        <button class="item" onclick={() => navigation.goTo(page ?? place)}>
          <Glyph {color} role="img" aria-label={meaning} />
          <code class="clip" title={place.label}>{place.label}</code>
          <span class="grow soft">{text}</span>
        </button>
      </li>
    {/each}
  </ul>
{/each}

<style>
  h3 {
    padding: var(--space-2) var(--space-2) 2px;
  }
  .item {
    padding: 2px var(--space-2) 2px 31px;
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
  code {
    flex: 0 0 min(30%, 260px);
  }
</style>
