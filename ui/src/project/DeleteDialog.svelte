<script lang="ts">
  import type { Place } from '../backend/bindings';
  import Dialog from '../design/Dialog.svelte';
  import { count } from '../lib/numbers';
  import Places from './Places.svelte';

  interface Props {
    thing: { kind: string; name: string };
    users: Place[];
    remove: () => Promise<void>;
    close: () => void;
  }

  let { thing, users, remove, close }: Props = $props();
</script>

<Dialog
  title="Delete {thing.name}?"
  action={{ label: 'Delete anyway', danger: true, run: () => remove().then(close) }}
  {close}
>
  <p class="soft">
    This {thing.kind} is used in {count(users.length, 'place')}, which will show an error until mended. You
    can undo this.
  </p>
  <Places places={users} ongo={close} />
</Dialog>
