import type { ScenarioForm, ScenarioSetting } from '../backend/bindings';

export function settingOf(form: ScenarioForm, key: string): ScenarioSetting | undefined {
  return form.sections.flatMap(({ settings }) => settings).find(({ field }) => field.key === key);
}

export function settingsOf(form: ScenarioForm, section: string): ScenarioSetting[] {
  return form.sections.find(({ key }) => key === section)?.settings ?? [];
}
