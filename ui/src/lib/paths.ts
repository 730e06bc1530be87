export function fileName(path: string): string {
  return path.slice(path.search(/[^/\\]*$/));
}

export function folderOf(path: string): string {
  return path.slice(0, path.length - fileName(path).length);
}
