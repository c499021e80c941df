/** Ties the studio to what it runs in: the desktop's window, or a browser's tab. */
import { onKeyStroke, useEventListener } from '@vueuse/core'
import { computed, watch, watchEffect, type Ref } from 'vue'
import type { Order } from '../../shared/bridge'
import { useDocument } from '../document/document'
import { useFiles } from '../document/files'
import { lineState } from '../link/connection'
import { useJobs } from '../jobs/jobs'
import { receive } from './arrivals'
import { commandsIn, isTyping, plainMenu, shortcutHandler, type CommandMenu } from './command'
import { useDialogs } from './dialogs'
import { REDO, UNDO } from './menus'

export function useHost(menus: Readonly<Ref<CommandMenu[]>>): void {
  const [open, files, jobs, bridge] = [useDocument(), useFiles(), useJobs(), window.impasto]
  const commands = computed(() => menus.value.flatMap(commandsIn))
  const handler = computed(() => shortcutHandler(commands.value))
  useEventListener('keydown', (event) => handler.value(event))
  // Enter is done with a number, and gives the keys back to the workspace. In a dialog it submits.
  onKeyStroke(
    'Enter',
    ({ target }) => target instanceof HTMLInputElement && target.type === 'number' && !target.form && target.blur(),
  )
  watchEffect(() => (document.title = `${open.work.unsaved ? '• ' : ''}${open.title} – Impasto`))

  if (!bridge) {
    useEventListener('beforeunload', (event) => {
      if (lineState.value !== 'replaced' && (open.work.unsaved || jobs.pending.length > 0)) event.preventDefault()
    })
    return
  }

  async function mayQuit(): Promise<boolean> {
    const question = {
      title: 'Stop the jobs?',
      detail: 'Unfinished exports will not be written. A look goes on from where it was if you learn it again.',
      answers: ['Stop and quit'],
    }
    return (jobs.pending.length === 0 || Boolean(await useDialogs().ask(question))) && files.close()
  }

  async function obey(order: Order): Promise<unknown> {
    if ('open' in order) return receive(order.open)
    if ('closing' in order) return (await mayQuit()) && bridge?.close()
    const command = commands.value.find(({ label }) => label === order.command)
    // The native menu's Undo is also a text field's.
    const textual = [UNDO, REDO].find(({ keys }) => keys === command?.keys)
    if (textual && isTyping()) return document.execCommand(textual.label)
    return document.querySelector('dialog[open]') ?? command?.run()
  }

  watch(
    () => files.started,
    () => bridge.listen((order) => void obey(order)),
    { once: true },
  )
  // Native menus are slow to rebuild, so that is done only when they would differ.
  const state = computed(() => ({
    path: open.work.path,
    unsaved: open.work.unsaved,
    menus: menus.value.map(plainMenu),
  }))
  watch(
    () => JSON.stringify(state.value),
    () => bridge.show(state.value),
    { immediate: true },
  )
}
