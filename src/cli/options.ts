/** Command-line flags, from the declared parameters. */
import { Option, type Command } from 'commander'
import { rangeOf, type Parameters } from '../shared/parameters'

export const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`

/** What is not a number stays text, for validation to name. */
const numeric = (text: string): number | string =>
  text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text)

export function addParameters(command: Command, parameters: Parameters): Command {
  for (const [name, parameter] of Object.entries(parameters)) {
    if (parameter.kind === 'switch') {
      command.option(flagOf(name), parameter.help)
      continue
    }
    const usual = parameter.default === undefined ? '' : `; default ${parameter.default}`
    const option = new Option(
      `${flagOf(name)} <${parameter.kind === 'number' ? 'number' : 'name'}>`,
      `${parameter.help} (${rangeOf(parameter)}${usual})`,
    )
    command.addOption(parameter.kind === 'number' ? option.argParser(numeric) : option)
  }
  return command
}
