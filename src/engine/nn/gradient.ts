/** Reverse-mode differentiation: walks a loss back to its inputs, applying each operator's rule. */
import { inOrder, scalar, type Tensor } from './graph'
import { add } from './ops'
import { addGradients } from './quantised'

/** The gradient of the scalar `loss` in each of `variables`, as tensors of the same graph. */
export function gradients(loss: Tensor, variables: readonly Tensor[]): Tensor[] {
  const found = new Map([[loss, scalar(1)]])
  for (const tensor of inOrder([loss], ({ derivative }) => derivative?.of ?? []).reverse()) {
    const gradient = found.get(tensor)
    const { derivative } = tensor
    if (!gradient || !derivative) continue
    derivative.pullback(gradient).forEach((part, index) => {
      if (!part) return
      const earlier = found.get(derivative.of[index])
      found.set(derivative.of[index], earlier ? (part.step ? addGradients : add)(earlier, part) : part)
    })
  }
  return variables.map((variable) => {
    const gradient = found.get(variable)
    if (!gradient) throw new Error('The loss does not depend on one of its variables')
    return gradient
  })
}
