<script setup lang="ts">
import { TooltipProvider } from 'reka-ui'
import { computed, defineAsyncComponent } from 'vue'
import { useFiles } from './document/files'
import { useFarm } from './farm/farm'
import FarmDialog from './farm/FarmDialog.vue'
import { lineState } from './link/connection'
import LearnDialog from './looks/LearnDialog.vue'
import PhotoWorkspace from './photo/PhotoWorkspace.vue'
import { useSelection } from './photo/selection'
import { useDesign } from './relief/design'
import { receive } from './shell/arrivals'
import { useDialogs } from './shell/dialogs'
import DropTargets from './shell/DropTargets.vue'
import FileBrowser from './shell/FileBrowser.vue'
import { useHost } from './shell/host'
import { menusNow } from './shell/menus'
import NoticeList from './shell/NoticeList.vue'
import QuestionDialog from './shell/QuestionDialog.vue'
import ShortcutSheet from './shell/ShortcutSheet.vue'
import StatusBanners from './shell/StatusBanners.vue'
import TopBar from './shell/TopBar.vue'
import WelcomeScreen from './shell/WelcomeScreen.vue'
import { useClip } from './video/clip'
import VideoWorkspace from './video/VideoWorkspace.vue'

// It brings three.js, which the other workspaces need not wait for.
const ReliefWorkspace = defineAsyncComponent(() => import('./relief/ReliefWorkspace.vue'))

const [files, selection, design, video, dialogs] = [useFiles(), useSelection(), useDesign(), useClip(), useDialogs()]
const menus = computed(menusNow)
useHost(menus)
useFarm()
void files.start().then((opening) => receive(opening ? [opening] : []))
</script>

<template>
  <TooltipProvider :delay-duration="500" disable-hoverable-content ignore-non-keyboard-focus>
    <div class="studio column">
      <TopBar :menus :inert="lineState === 'replaced'" />
      <main class="column grow">
        <StatusBanners />
        <template v-if="files.started && lineState !== 'replaced'">
          <VideoWorkspace v-if="selection.scene && video.clip" :scene="selection.scene" :clip="video.clip" />
          <PhotoWorkspace v-else-if="selection.scene" :scene="selection.scene" />
          <ReliefWorkspace v-else-if="design.scene" :scene="design.scene" />
          <WelcomeScreen v-else />
          <DropTargets />
        </template>
      </main>
    </div>
    <NoticeList />
    <ShortcutSheet v-if="dialogs.sheet === 'shortcuts'" :menus @close="dialogs.sheet = undefined" />
    <LearnDialog v-if="dialogs.sheet === 'learn'" @close="dialogs.sheet = undefined" />
    <FarmDialog v-if="dialogs.sheet === 'farm'" @close="dialogs.sheet = undefined" />
    <FileBrowser v-if="dialogs.choice" :choice="dialogs.choice" @answer="dialogs.choice.answer" />
    <QuestionDialog v-if="dialogs.question" :question="dialogs.question" @answer="dialogs.question.answer" />
  </TooltipProvider>
</template>

<style scoped>
.studio {
  height: 100vh;
}
</style>
