import '@fontsource-variable/inter'
import { createPinia } from 'pinia'
import { createApp, type Component } from 'vue'
import './ui/theme.css'
import './ui/workspace.css'
import App from './App.vue'
import { useNotices } from './shell/notices'

const app = createApp(App as Component).use(createPinia())
// Whatever fails, the user hears of it.
app.config.errorHandler = (error) => useNotices().fail(error)
window.addEventListener('unhandledrejection', ({ reason }) => useNotices().fail(reason))
app.mount(document.body.appendChild(document.createElement('div')))
