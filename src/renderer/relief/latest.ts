/**
 * Runs `work` whenever it is asked to, but one at a time: all that is asked meanwhile becomes one more run. Cancelling
 * each run for the next would show nothing until a drag ended.
 */
export function followLatest(work: () => Promise<void>): () => void {
  let state: 'idle' | 'running' | 'behind' = 'idle'
  const request = (): void => {
    if (state !== 'idle') return void (state = 'behind')
    state = 'running'
    void work().finally(() => {
      const isBehind = state === 'behind'
      state = 'idle'
      if (isBehind) request()
    })
  }
  return request
}
