export const problemsPanel = $state({ isOpen: false });
