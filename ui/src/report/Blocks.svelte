<!-- Draws what the backend describes: text, tiles, tables, pictures, controls, and groups of these. -->
<script lang="ts">
  import type { Block, ButtonIcon } from '../backend/bindings';
  import Button from '../design/Button.svelte';
  import { AddIcon, ArrowIcon, BackIcon, CloseIcon, ExportIcon, SwapIcon, type Icon } from '../design/icons';
  import Step from '../explain/Step.svelte';
  import { shownText } from '../lib/numbers';
  import Blocks from './Blocks.svelte';
  import Group from './Group.svelte';
  import type { Host } from './host.svelte';
  import PictureBlock from './PictureBlock.svelte';
  import Report from './Report.svelte';
  import Table from './Table.svelte';
  import Text from './Text.svelte';
  import Tiles from './Tiles.svelte';
  import TileValue from './TileValue.svelte';
  import Widget from './Widget.svelte';

  let { blocks, host }: { blocks: Block[]; host: Host } = $props();

  const ICONS: Record<ButtonIcon, Icon> = {
    previous: BackIcon,
    next: ArrowIcon,
    close: CloseIcon,
    swap: SwapIcon,
    export: ExportIcon,
    add: AddIcon,
  };
</script>

{#each blocks as block, index (index)}
  {#if block.type === 'text'}
    <Text {...block} />
  {:else if block.type === 'tiles'}
    <Tiles {...block} />
  {:else if block.type === 'value'}
    <TileValue tile={block.tile} />
  {:else if block.type === 'table'}
    <Table {...block} {host} />
  {:else if block.type === 'picture'}
    <PictureBlock {block} {host}><Blocks blocks={block.header} {host} /></PictureBlock>
  {:else if block.type === 'widget'}
    {#key block.key}<Widget widget={block} {host} />{/key}
  {:else if block.type === 'button'}
    {const { label, help, icon, is_quiet, is_disabled, action } = $derived(block)}
    {#snippet children()}{label}{/snippet}
    <Button
      small
      look={is_quiet ? 'quiet' : undefined}
      icon={icon ? ICONS[icon] : undefined}
      title={help || undefined}
      disabled={is_disabled}
      onclick={() => host.act(action)}
      children={label ? children : undefined}
    />
  {:else if block.type === 'explanation'}
    {const { parts, text, value } = $derived(block.explanation)}
    <ul>
      {#each parts as step, at (at)}
        <Step {step} startsOpen={parts.length === 1} />
      {:else}
        <li><code>{text} = {shownText(value)}</code></li>
      {/each}
    </ul>
  {:else if block.type === 'group'}
    <Group {...block}><Blocks blocks={block.blocks} {host} /></Group>
  {:else if block.type === 'report'}
    {#key block.key}<Report {...block} {host} />{/key}
  {:else}
    {@render host.embed?.(block.view)}
  {/if}
{/each}
