/** Short messages at the foot of the window. An error stays until it is dismissed. */
import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { messageOf } from '../../shared/errors'

export interface Notice {
  kind: 'note' | 'error'
  text: string
}

const NOTE_MILLISECONDS = 6000
const MOST_SHOWN = 4

export const useNotices = defineStore('notices', () => {
  const shown = shallowRef<Notice[]>([])

  function dismiss(notice: Notice): void {
    shown.value = shown.value.filter((other) => other !== notice)
  }

  function show(notice: Notice): void {
    shown.value = [...shown.value.filter(({ text }) => text !== notice.text), notice].slice(-MOST_SHOWN)
    if (notice.kind === 'note') setTimeout(() => dismiss(notice), NOTE_MILLISECONDS)
  }

  return {
    shown,
    dismiss,
    note: (text: string) => show({ kind: 'note', text: text.replace(/\.?$/, '.') }),
    fail: (error: unknown) => show({ kind: 'error', text: messageOf(error) }),
  }
})
