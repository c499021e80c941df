/** The bridge between the sandboxed page and the shell. */
import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Bridge, Order } from '../shared/bridge'

const bridge: Bridge<File> = {
  choose: (choice) => ipcRenderer.invoke('choose', choice),
  ask: (question) => ipcRenderer.invoke('ask', question),
  // A page cannot make a file that has a path, so these are the user's own.
  adopt: (files) =>
    ipcRenderer.invoke(
      'adopt',
      files.map((file) => webUtils.getPathForFile(file)),
    ),
  show: (state) => ipcRenderer.send('show', state),
  listen(listener) {
    ipcRenderer.on('order', (_, order: Order) => listener(order))
    ipcRenderer.send('listening')
  },
  close: () => ipcRenderer.send('close'),
}

contextBridge.exposeInMainWorld('impasto', bridge)
