import { format, resolveConfig } from 'prettier'
import { expect, test } from 'vitest'
import { createProgram } from '../src/cli/commands'

const INTRODUCTION = `# Command reference

<!-- Written from the declarations in src/ by \`npm test -- -u\`. -->

Progress and notes go to standard error. The exit code is 0 for success, 2 for a wrong call or a bad input, and 1 for any
other failure. With \`--json\`, standard output is one object: \`ok\`, \`notes\`, and either \`results\` and \`failures\`, or
\`error\`.`

test('the reference page matches the commands', async () => {
  const sections = createProgram().commands.map((command) => {
    const rows = command.options.map(({ flags, description }) => `| \`${flags}\` | ${description} |`)
    const [summary, aliases] = [command.description(), command.aliases().map((alias) => ` Also \`${alias}\`.`)]
    const heading = `## impasto ${command.name()}\n\n${summary[0].toUpperCase()}${summary.slice(1)}.${aliases.join('')}`
    return `${heading}\n\n\`impasto ${command.name()} ${command.usage()}\`\n\n| Option | Meaning |\n| --- | --- |\n${rows.join('\n')}`
  })
  const page = await format([INTRODUCTION, ...sections].join('\n\n'), {
    ...(await resolveConfig('README.md')),
    parser: 'markdown',
  })
  await expect(page).toMatchFileSnapshot('../docs/reference.md')
})
