<!-- The comments on a thing and on its rows, and a field for one more. -->
<script lang="ts">
  import Button from '../../design/Button.svelte';
  import { reported } from '../../design/toasts.svelte';
  import { project } from '../../project/project.svelte';
  import CommentList from './CommentList.svelte';
  import { author } from './review.svelte';

  interface Props {
    thing: string;
    /** What a new comment is on: the thing, or its selected row. */
    about: string;
    noun: string;
  }

  let { thing, about, noun }: Props = $props();

  const comments = $derived(project.outline.review.comments.filter(({ place }) => place?.id === thing));
  let text = $state('');

  async function send(event: SubmitEvent) {
    event.preventDefault();
    if (await reported(project.edit('add_comment', { about, author: author.value, text }))) text = '';
  }
</script>

<CommentList {comments} about={thing} />
<form class="stack gap-2" onsubmit={send}>
  <input class="box" aria-label="Comment" placeholder="Comment on this {noun}…" bind:value={text} />
  {#if text.trim()}
    <div class="row">
      <input class="box grow" aria-label="Your name" placeholder="Your name" bind:value={author.value} />
      <Button type="submit" look="primary">Comment</Button>
    </div>
  {/if}
</form>
