/**
 * The `impasto` command. It handles no signals: Ctrl-C ends it at once, even inside a network pass, and a file that is
 * being written is removed on the way out.
 */
import { CommanderError } from 'commander'
import { messageOf } from '../shared/errors'
import { withoutPasswords } from '../shared/farm'
import { createProgram } from './commands'
import { exitCodeFor, type Report } from './report'
import { Terminal } from './terminal'

const terminal = new Terminal()

const redacted = (_: string, value: unknown): unknown => (typeof value === 'string' ? withoutPasswords(value) : value)

function finish({ json, text, exitCode = 0 }: Report): void {
  if (process.argv.includes('--json'))
    console.log(JSON.stringify({ ok: exitCode === 0, ...json, notes: terminal.notes }, redacted))
  else if (text) console.log(text)
  process.exitCode = exitCode
}

createProgram(terminal, finish)
  .parseAsync()
  .catch((error: unknown) => {
    // Commander has already printed its help or its complaint.
    if (!(error instanceof CommanderError)) terminal.say(messageOf(error))
    else if (error.exitCode === 0) return
    finish({ json: { error: messageOf(error) }, exitCode: error instanceof CommanderError ? 2 : exitCodeFor(error) })
  })
