/** What the shell keeps from one run to the next. These are conveniences, so a full or damaged disk only loses them. */
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { app, type Rectangle } from 'electron'

export interface Habits {
  window: { bounds: Rectangle; maximized: boolean }
  /** Where a file was last chosen. */
  folder: string
}

const pathOf = (name: keyof Habits): string => join(app.getPath('userData'), `${name}.json`)

export function recall<Name extends keyof Habits>(name: Name): Habits[Name] | undefined {
  try {
    return JSON.parse(readFileSync(pathOf(name), 'utf8')) as Habits[Name]
  } catch {
    return undefined
  }
}

export function remember<Name extends keyof Habits>(name: Name, habit: Habits[Name]): void {
  try {
    writeFileSync(pathOf(name), JSON.stringify(habit))
  } catch {
    return
  }
}
