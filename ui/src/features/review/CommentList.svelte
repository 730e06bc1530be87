<script lang="ts">
  import type { CommentView } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { DeleteIcon, ResetIcon, TickIcon } from '../../design/icons';
  import { reported } from '../../design/toasts.svelte';
  import { navigation } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';
  import { dateText, review, undoable } from './review.svelte';

  /** A comment that is not `about` this says what it is about. */
  let { comments, about }: { comments: CommentView[]; about?: string } = $props();
</script>

<ul class="stack">
  {#each comments as comment (comment.id)}
    {const { id, place, author, time, text, resolved } = $derived(comment)}
    <li class={{ resolved }}>
      <div class="row gap-0">
        <span class="grow hint clip">
          {[author, dateText(time), resolved && 'resolved'].filter(Boolean).join(' · ')}
        </span>
        <Button
          small
          icon={resolved ? ResetIcon : TickIcon}
          title={resolved ? 'Reopen' : 'Resolve'}
          onclick={() => reported(project.set(id, 'resolved', !resolved))}
        />
        {#if !review.isReadOnly}
          <Button
            small
            icon={DeleteIcon}
            title="Delete the comment"
            onclick={() => undoable(project.edit('remove', { ids: [id] }), 'Deleted the comment.')}
          />
        {/if}
      </div>
      {#if !place}
        <span class="hint">On something that was deleted</span>
      {:else if comment.about !== about}
        <button
          class="place"
          onclick={() =>
            place.kind === 'snapshot'
              ? navigation.go({ kind: 'snapshot', id: place.id })
              : navigation.goTo(place)}
        >
          {place.label}
        </button>
      {/if}
      <p class="selectable">{text}</p>
    </li>
  {/each}
</ul>

<style>
  ul:empty {
    display: none;
  }
  li {
    padding-left: var(--space-2);
    border-left: 2px solid var(--accent);
    overflow-wrap: anywhere;
  }
  .resolved {
    border-color: var(--border-strong);
    color: var(--ink-faint);
  }
  .place {
    color: var(--accent-ink);
    font-size: var(--text-sm);
  }
  p {
    white-space: pre-wrap;
  }
</style>
