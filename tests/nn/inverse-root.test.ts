import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { IDENTITY, mapEigenvalues, product, transposed } from '../../src/engine/imaging/matrix'
import { INVERSE_ROOT } from '../../src/engine/nn/inverse-root'
import { Runtime } from '../../src/engine/nn/runtime'
import { scalarValue } from '../../src/engine/nn/session'
import { largestDifference, noise } from '../support/images'

const runtime = new Runtime('cpu-float32')
const square = (entries) => ({ data: Float32Array.from(entries), shape: [3, 3] })

test('the iteration agrees with the eigendecomposition', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const factor = Array.from(noise(9, seed))
      const covariance = product(factor, transposed(factor))
      const { root } = await runtime.run(INVERSE_ROOT, {
        covariance: square(covariance),
        identity: square(IDENTITY),
        ridge: scalarValue(0.01),
      })
      expect(
        largestDifference(
          root.data,
          mapEigenvalues(covariance, (value) => (value + 0.01) ** -0.5),
        ),
      ).toBeLessThan(0.01)
    }),
  ))
