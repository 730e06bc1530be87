/** The id of the target whose fixes are open above the strip. */
export const solving = $state({ id: null as string | null });
