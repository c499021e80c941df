import { test } from 'vitest'
import { expectWorking, gitUrl, globally, inProject, PATIENT, stranger, tarball } from './support'

// npm.test.ts has the fourth way.
test.for([
  ['globally from its tarball', globally, tarball],
  ['in a project from a git URL', inProject, gitUrl],
  ['globally from a git URL', globally, gitUrl],
])('installed %s, it recolours a photo and opens the studio', PATIENT, async ([, install, source], context) => {
  const user = await stranger()
  await expectWorking(context, user, await install(user, await source(user)))
})
