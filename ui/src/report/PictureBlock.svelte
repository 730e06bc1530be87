<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { PictureBlock } from '../backend/bindings';
  import Picture from '../picture/Picture.svelte';
  import type { Host } from './host.svelte';

  let { block, host, children }: { block: PictureBlock; host: Host; children: Snippet } = $props();

  const { picture, height, min_size, pick } = $derived(block);
  const picked = $derived(pick === null ? undefined : host.options[pick]);
</script>

<section
  class={['stack gap-0', { 'takes-height': height === null, scrolls: min_size }]}
  aria-label={picture.title}
>
  <div class="stack gap-0" style:min-width="{min_size?.[0] ?? 0}px" style:min-height="{min_size?.[1] ?? 0}px">
    <Picture
      source={{ type: 'kept', id: picture.id }}
      height={height ?? undefined}
      picked={picked === undefined ? undefined : Number(picked)}
      onpick={(item) => pick !== null && host.choose({ [pick]: item?.toString() ?? null })}
      {children}
    />
  </div>
</section>

<style>
  .takes-height,
  div {
    flex: 1 0 auto;
  }
  /* A long legend gets a line of its own. */
  section :global(.bar:has(li:nth-child(5))) {
    flex-wrap: wrap;
    justify-content: space-between;
    row-gap: 0;
  }
  section :global(.bar > .grow:has(li:nth-child(5))) {
    flex-basis: 100%;
    order: 1;
  }
  .scrolls {
    position: relative;
    min-height: 240px;
    overflow: auto;
  }
  .scrolls > div {
    position: absolute;
    inset: 0;
  }
</style>
