export { chooseImport, openExport } from './exchange';
