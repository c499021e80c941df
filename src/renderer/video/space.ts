import { useEventListener } from '@vueuse/core'
import { isCovered, isTyping } from '../shell/command'
import { wasTabbedTo } from '../shell/reach'

/** Calls `tapped` when Space is let go, unless it was held to pan or a control has a use for it. */
export function onSpace(tapped: () => void): void {
  let [held, dragged] = [false, false]
  useEventListener('pointerdown', () => (dragged = true), { capture: true })
  useEventListener('keydown', (event) => {
    if (event.key !== ' ' || event.defaultPrevented) return
    if (isTyping() || isCovered() || wasTabbedTo('button, input, select, summary')) return
    event.preventDefault()
    if (!event.repeat) [held, dragged] = [true, false]
  })
  useEventListener('keyup', (event) => {
    if (event.key !== ' ' || !held) return
    event.preventDefault()
    held = false
    if (!dragged) tapped()
  })
}
