import { useEventListener } from '@vueuse/core'

/** While a drag is changing something, no shortcut may change what that belongs to, and Escape gives the drag up. */
export function holdKeys(isDragging: () => boolean, abandon: () => void): void {
  useEventListener(
    'keydown',
    (event) => {
      if (!isDragging()) return
      event.stopPropagation()
      if (event.key === 'Escape') abandon()
    },
    { capture: true },
  )
}
