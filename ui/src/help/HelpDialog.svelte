<script lang="ts">
  import { untrack } from 'svelte';
  import Button from '../design/Button.svelte';
  import { BackIcon, CloseIcon } from '../design/icons';
  import Modal from '../design/Modal.svelte';
  import { anchorOf, CONTENTS, hasPage, render, search } from './manual';

  let { first, close }: { first: string; close: () => void } = $props();

  let trail = $state([{ name: untrack(() => first), anchor: '', query: '' }]);
  let query = $state('');
  let field = $state<HTMLInputElement>();
  let found = $state<HTMLElement>();
  const { name, anchor } = $derived(trail.at(-1) ?? { name: CONTENTS, anchor: '' });

  function target(link: Element) {
    const [file = '', anchor = ''] = link.getAttribute('href')?.split('#') ?? [];
    return { name: file.replace(/\.md$/, '') || name, anchor };
  }

  function show(article: HTMLElement) {
    // The window opens nothing but the manual.
    for (const link of article.querySelectorAll('a'))
      if (!hasPage(target(link).name)) link.removeAttribute('href');
    const heading = [...article.querySelectorAll('h2, h3')].find((it) => anchorOf(it.textContent) === anchor);
    const scroll = () => (heading ? heading.scrollIntoView() : article.scrollTo(0, 0));
    void Promise.allSettled([...article.querySelectorAll('img')].map((it) => it.decode())).then(
      () => heading && scroll(),
    );
    scroll();
    if (document.activeElement !== field) article.focus();
  }

  function follow(event: MouseEvent) {
    const link = event.target instanceof Element && event.target.closest('a[href]');
    if (!link) return;
    event.preventDefault();
    go(target(link));
  }

  function go(place: { name: string; anchor: string }) {
    trail.push({ ...place, query });
    query = '';
  }

  function back() {
    query = query ? '' : (trail.pop()?.query ?? '');
  }

  /** A letter that is typed anywhere goes into the search. */
  function toField({ key, ctrlKey, metaKey }: KeyboardEvent) {
    if (/^\S$/.test(key) && !ctrlKey && !metaKey) field?.focus();
  }

  /** Up and down go through the field and what it found. Enter in the field opens the first. */
  function move(event: KeyboardEvent) {
    const stops = [field, ...(found?.querySelectorAll('a') ?? [])];
    const at = stops.findIndex((it) => it === event.currentTarget);
    const isOpening = event.key === 'Enter' && at === 0;
    const step = isOpening || event.key === 'ArrowDown' ? 1 : event.key === 'ArrowUp' ? -1 : 0;
    const next = step !== 0 && stops[at + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
    if (isOpening) next.click();
  }
</script>

<svelte:window onkeydowncapture={toField} />

<Modal label="Manual" {close}>
  <div class="stack gap-0 manual">
    <header class="row">
      <Button icon={BackIcon} title="Back" disabled={trail.length < 2 && !query} onclick={back} />
      <Button look="quiet" onclick={() => go({ name: CONTENTS, anchor: '' })}>Contents</Button>
      <span class="grow"></span>
      <input
        class="box"
        aria-label="Search the manual"
        placeholder="Search the manual"
        bind:value={query}
        bind:this={field}
        onkeydown={move}
      />
      <Button icon={CloseIcon} title="Close" onclick={close} />
    </header>
    {#if query.trim()}
      <article class="scrolls" bind:this={found}>
        {#await search(query)}<p class="hint">Searching…</p>{:then sections}
          {#each sections as { href, within, heading, excerpt }, index (index)}
            <p>
              <a {href} onclick={follow} onkeydown={move}>{heading}</a>
              <span class="hint">{within}</span>
              <span class="soft clip excerpt">{excerpt}</span>
            </p>
          {:else}
            <p class="hint">No section has all of these words.</p>
          {/each}
        {/await}
      </article>
    {:else}
      {#await render(name) then html}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions (the clicks are its links') -->
        <article class="scrolls selectable" tabindex="-1" onclick={follow} {@attach show}>
          <!-- eslint-disable-next-line svelte/no-at-html-tags -- it is the manual, and holds no user's text -->
          {@html html}
        </article>
      {/await}
    {/if}
  </div>
</Modal>

<style>
  .manual {
    width: 900px;
    height: 100%;
  }
  header {
    flex: none;
    padding: var(--space-2);
    border-bottom: var(--line);
  }
  input {
    width: 260px;
  }
  article {
    flex: 1;
    padding: var(--space-5) 40px 40px;
    outline: none;
    font-size: 14px;
    line-height: 1.55;
  }
  .excerpt {
    display: block;
  }
  article :global {
    :is(p, ul, ol, table, pre) {
      margin-block: var(--space-3);
    }
    h1 {
      font-size: 24px;
    }
    h2 {
      margin-top: var(--space-6);
      font-size: 18px;
    }
    h3 {
      margin-top: var(--space-5);
      font-size: 15px;
    }
    :is(ul, ol) {
      padding-left: 24px;
      list-style: revert;
    }
    a[href] {
      color: var(--accent-ink);
    }
    img {
      max-width: 100%;
      border: var(--line);
      border-radius: var(--radius);
    }
    code {
      font: 0.9em var(--font-mono);
      font-variant-ligatures: none;
    }
    pre {
      padding: var(--space-3);
      overflow-x: auto;
      border-radius: var(--radius);
      background: var(--sunken);
    }
    table {
      border-collapse: collapse;
    }
    :is(th, td) {
      padding: var(--space-1) var(--space-3) var(--space-1) 0;
      border-bottom: var(--line);
      text-align: left;
      vertical-align: top;
    }
  }
</style>
