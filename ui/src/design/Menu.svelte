<script lang="ts">
  import { shortcutLabel, stepFocus } from '../lib/keys';
  import { TickIcon } from './icons';
  import type { MenuItem } from './menu';
  import Modal from './Modal.svelte';

  let { anchor, items, close }: { anchor: DOMRect; items: MenuItem[]; close: () => void } = $props();

  const MARGIN = 8;
  let width = $state(0);
  let height = $state(0);
  const left = $derived(Math.min(anchor.left, innerWidth - width - MARGIN));
  const top = $derived(Math.max(MARGIN, Math.min(anchor.bottom + 4, innerHeight - height - MARGIN)));

  /** Letters that follow one another within this time spell one label. */
  const SPELLING_MS = 1000;
  let spelled = { text: '', at: -Infinity };

  /** Typing a label's start goes to it. */
  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const before = event.timeStamp - spelled.at < SPELLING_MS ? spelled.text : '';
    const text = before + event.key.toLowerCase();
    if (event.key.length > 1 || event.ctrlKey || event.metaKey || text === ' ')
      return stepFocus(event, 'button');
    event.preventDefault();
    spelled = { text, at: event.timeStamp };
    const index = items.findIndex(({ label }) => label.toLowerCase().startsWith(text));
    event.currentTarget.querySelectorAll('button')[index]?.focus();
  }

  function choose(item: MenuItem) {
    close();
    item.run();
  }
</script>

<Modal label="Menu" scrim={false} {close}>
  <div
    role="menu"
    tabindex="-1"
    style:left="{left}px"
    style:top="{top}px"
    style:min-width="{Math.max(anchor.width, 180)}px"
    bind:offsetWidth={width}
    bind:offsetHeight={height}
    {onkeydown}
  >
    {#each items as item, index (index)}
      {#if item.apart && index > 0}<hr />{/if}
      <button
        class="item"
        role="menuitem"
        data-autofocus={item.chosen || (index === 0 && !items.some(({ chosen }) => chosen)) || undefined}
        onclick={() => choose(item)}
        onmousemove={(event) => event.currentTarget.focus()}
      >
        {#if item.icon}<item.icon />{/if}
        <span class="grow">
          <span>{item.label}</span>
          {#if item.help}<span class="hint">{item.help}</span>{/if}
        </span>
        {#if item.keys}<kbd>{shortcutLabel(item.keys)}</kbd>{/if}
        {#if item.chosen}<TickIcon />{/if}
      </button>
    {/each}
  </div>
</Modal>

<style>
  [role='menu'] {
    position: fixed;
    width: max-content;
    max-width: 420px;
    max-height: calc(100vh - 16px);
    padding: var(--space-1);
    overflow: hidden auto;
  }
  .item {
    padding-block: var(--space-1);
    outline: none;
    background: none;
  }
  .item:focus {
    background: var(--pressed);
  }
  hr {
    margin: var(--space-1) calc(-1 * var(--space-1));
    border: 0;
    border-top: var(--line);
  }
  .hint {
    display: block;
  }
</style>
