// The only module that knows Tauri.

import { getVersion } from '@tauri-apps/api/app';
import { Channel, convertFileSrc, invoke } from '@tauri-apps/api/core';
import { listen } from '@tauri-apps/api/event';
import type { Commands, Progress, Theme } from './bindings';

export type Command = keyof Commands;
export type Args<C extends Command> = Commands[C]['args'];
export type Answer<C extends Command> = Commands[C]['answer'];

export interface Reply<T> {
  /** The project's, when the command began. */
  revision: number;
  value: T;
}

/** What a command needs to tell its progress, and to be cancelled. */
export interface Following {
  id: number;
  onprogress: (progress: Progress) => void;
}

/** Runs a workbench command. It rejects with a `Failure`. */
export function send<C extends Command>(
  command: C,
  args: Args<C>,
  job?: Following,
): Promise<Reply<Answer<C>>> {
  return invoke('call', { command, args, job: job && [job.id, new Channel(job.onprogress)] });
}

export async function call<C extends Command>(command: C, args: Args<C>): Promise<Answer<C>> {
  return (await send(command, args)).value;
}

export interface FileRequest {
  title: string;
  /** The kind of file, in words. */
  kind: string;
  extensions: string[];
  folder?: string;
  /** The name to suggest. With one, the dialog saves; without, it opens. */
  save_as?: string;
  /** It chooses a folder instead. */
  is_folder?: boolean;
}

/** Shows the system's file dialog. Null if the user cancels. */
export function pickFile(request: FileRequest): Promise<string | null> {
  return invoke('pick_file', { request });
}

export function launchFile(): Promise<string | null> {
  return invoke('launch_file');
}

/** The system has another file for `launchFile` to give. */
export function onLaunchFile(offered: () => void): Promise<unknown> {
  return listen('launch-file', offered);
}

export const appVersion = getVersion;

export interface PageState {
  project: string | null;
  theme: Theme | null;
  disabled: string[];
  ticked: string[];
}

/** Brings the title bar and the menus into step with the page. */
export function showState(state: PageState): Promise<void> {
  return invoke('show_state', { state });
}

export function onMenu(chosen: (id: string) => void): void {
  void listen<string>('menu', (event) => chosen(event.payload));
}

export function quit(): Promise<void> {
  return invoke('quit');
}

/** The address of a picture that a project names. `project` keeps one project's from being taken for another's. */
export function iconAddress(source: string, project: string): string {
  return `${convertFileSrc(source, 'icon')}?${encodeURIComponent(project)}`;
}

/** The window closes once `finish` is done. */
export function beforeQuit(finish: () => Promise<void>): void {
  void listen('leaving', () => finish().finally(quit));
}

export function onFileDrag(over: (isOver: boolean) => void, dropped: (paths: string[]) => void): void {
  type Drag = { paths: string[] };
  void listen<Drag>('tauri://drag-enter', (event) => over(event.payload.paths.length > 0));
  void listen('tauri://drag-leave', () => over(false));
  void listen<Drag>('tauri://drag-drop', (event) => {
    over(false);
    dropped(event.payload.paths);
  });
}
