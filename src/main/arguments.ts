/** The files that the system hands over on the command line. */
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

/** The first `programs` of the arguments that are no switches name the app. A Linux desktop may give a file as a URL. */
export const filesAmong = (argv: string[], programs: number): string[] =>
  argv
    .filter((argument) => !argument.startsWith('-'))
    .slice(programs)
    .map((argument) => (argument.startsWith('file:///') ? fileURLToPath(argument) : resolve(argument)))
