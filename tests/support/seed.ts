import * as fc from 'fast-check'

fc.configureGlobal({ seed: 2020, numRuns: 40 })
