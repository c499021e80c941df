/** How the focus came to where it is. A control that was merely clicked last should not keep the keys from a workspace. */
let byKeyboard = false

window.addEventListener('pointerdown', () => (byKeyboard = false), { capture: true })
window.addEventListener('keydown', ({ key }) => (byKeyboard ||= key === 'Tab'), { capture: true })

export const wasTabbedTo = (selector: string): boolean =>
  byKeyboard && Boolean(document.activeElement?.matches(selector))
