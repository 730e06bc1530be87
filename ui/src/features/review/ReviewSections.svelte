<!-- The right panel's part in a review: comments on what is selected, and a target's history. -->
<script lang="ts">
  import Section from '../../design/Section.svelte';
  import { navigation } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';
  import Comments from './Comments.svelte';
  import TargetHistory from './TargetHistory.svelte';

  const { thing } = $derived(navigation);
  const { subject } = $derived(navigation.selection);
  const row = $derived(thing?.kind === 'table' && subject?.type === 'cell' ? subject.row : undefined);
  // An explanation can be long, and would push these out of sight.
  const isFirst = $derived(
    thing?.kind === 'target' ||
      project.outline.review.comments.some(({ place, resolved }) => !resolved && place?.id === thing?.id),
  );
</script>

{#if thing}<div style:order={isFirst ? -1 : 0}>
    {#if thing.kind === 'target' && project.outline.review.snapshots.length > 0}
      <Section title="Across snapshots"><TargetHistory id={thing.id} /></Section>
    {/if}
    <Section title="Comments">
      <Comments thing={thing.id} about={row ?? thing.id} noun={row ? 'row' : thing.kind} />
    </Section>
  </div>
{/if}
