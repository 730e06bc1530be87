/** Lets a key wrap after its underscores, in a narrow cell. */
export const breakable = (name: string) => name.replaceAll('_', '_\u200b');
