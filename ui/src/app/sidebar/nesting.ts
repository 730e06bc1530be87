import type { Item } from '../../backend/bindings';

/** Each table of child rows right under its parent. Tables that are each other's parents stay at the top level. */
export function nested(items: Item[]): (Item & { depth: number })[] {
  const placed = new Map<string, Item & { depth: number }>();

  function place(item: Item, depth: number) {
    if (placed.has(item.id)) return;
    placed.set(item.id, { ...item, depth });
    for (const child of items) if (child.parent === item.id) place(child, depth + 1);
  }

  const isTop = ({ parent }: Item) => !items.some(({ id }) => id === parent);
  for (const item of [...items.filter(isTop), ...items]) place(item, 0);
  return [...placed.values()];
}
