<!-- The comments on a thing and on its rows, and a field for one more. -->
<script lang="ts" module>
  import { SvelteMap } from 'svelte/reactivity';

  /** What is half typed waits with the thing or the row that it is about. */
  const drafts = new SvelteMap<string, string>();
</script>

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
  const text = $derived(drafts.get(about) ?? '');

  async function send(event: SubmitEvent) {
    event.preventDefault();
    const sent = { about, author: author.value, text };
    if (await reported(project.edit('add_comment', sent))) drafts.delete(sent.about);
  }
</script>

<CommentList {comments} about={thing} />
<form class="stack gap-2" onsubmit={send}>
  <input
    class="box"
    aria-label="Comment"
    placeholder="Comment on this {noun}…"
    bind:value={() => text, (typed) => drafts.set(about, typed)}
  />
  {#if text.trim()}
    <div class="row">
      <input class="box grow" aria-label="Your name" placeholder="Your name" bind:value={author.value} />
      <Button type="submit" look="primary">Comment</Button>
    </div>
  {/if}
</form>
