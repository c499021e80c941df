<script setup lang="ts">
import { Box, Clapperboard, FileImage, History, ImagePlus } from '@lucide/vue'
import { computed } from 'vue'
import dusk from '../../../resources/samples/dusk.jpg'
import swirls from '../../../resources/samples/swirls.jpg'
import { dateInWords, stemOf } from '../../shared/titles'
import { useFiles } from '../document/files'
import { usePainting } from '../masks/painting'
import { PHOTO_COMMANDS } from '../photo/commands'
import { startWithSamples } from '../photo/intake'
import { RELIEF_COMMANDS } from '../relief/commands'
import { useDesign } from '../relief/design'
import medal from '../ui/medal.jpg'
import { useClip } from '../video/clip'
import { CLIP_COMMANDS } from '../video/commands'

const files = useFiles()
const [design, video] = [useDesign(), useClip()]
usePainting().putDown()

const SAMPLES = [
  {
    title: 'Recolour',
    picture: dusk,
    words: 'Lend a photo colour and light',
    start: () => startWithSamples('recolour'),
  },
  { title: 'Paint', picture: swirls, words: 'Paint it with another’s marks', start: () => startWithSamples('paint') },
  { title: 'Relief', picture: medal, words: 'Carve a piece that prints', start: design.startWithSamples },
]
const INVITATIONS = {
  photo: {
    icon: ImagePlus,
    title: 'Drop photos here to begin',
    kinds: 'JPEG, PNG, TIFF, WebP, AVIF or HEIC, or a clip.',
    action: 'Choose photos…',
    command: PHOTO_COMMANDS.addPhotos,
  },
  clip: {
    icon: Clapperboard,
    title: 'Drop a clip here to begin',
    kinds: 'MP4, MOV, WebM, MKV, GIF or most others.',
    action: 'Choose clip…',
    command: CLIP_COMMANDS.open,
  },
  relief: {
    icon: Box,
    title: 'Drop what you want to carve',
    kinds: 'A mesh, normal map, height map, photo, logo or drawing.',
    action: 'Choose target…',
    command: RELIEF_COMMANDS.target,
  },
}
const invitation = computed(() => INVITATIONS[design.isOpen ? 'relief' : video.isOpen ? 'clip' : 'photo'])
</script>

<template>
  <div class="welcome grow">
    <div class="column sheet">
      <div v-for="work in files.recoverable" :key="work.id" class="row recovery">
        <History />
        <p class="grow prose">
          <strong>{{ work.title }}</strong> was left unsaved on {{ dateInWords(work.time) }}.
        </p>
        <button class="button quiet" @click="files.discard(work)">Discard</button>
        <button class="button primary" @click="files.recover(work)">Recover</button>
      </div>
      <div class="dropzone">
        <component :is="invitation.icon" />
        <h2>{{ invitation.title }}</h2>
        <p>{{ invitation.kinds }} Your files stay on this computer, and are never changed.</p>
        <div class="row choices">
          <button class="button primary large" @click="invitation.command.run()">{{ invitation.action }}</button>
          <button v-if="video.isOpen" class="button large" @click="CLIP_COMMANDS.openFolder.run()">
            Folder of frames…
          </button>
          <button class="button large" @click="files.open()">Open project…</button>
        </div>
      </div>
      <section aria-labelledby="samples">
        <h2 id="samples" class="muted">Or try the samples</h2>
        <div class="pairs samples">
          <button v-for="{ start, picture, title, words } in SAMPLES" :key="title" class="sample" @click="start()">
            <img :src="picture" alt="" />
            <span class="column"
              ><strong>{{ title }}</strong> <span class="muted">{{ words }}</span></span
            >
          </button>
        </div>
      </section>
      <section v-if="files.recent.length > 0" aria-labelledby="recent">
        <h2 id="recent" class="muted">Recent projects</h2>
        <ul class="pairs recent">
          <li v-for="path in files.recent" :key="path">
            <button class="item" :title="path" @click="files.open(path)">
              <FileImage class="muted" /><span class="figures">{{ stemOf(path) }}</span
              ><span class="muted clipped">{{ path }}</span>
            </button>
          </li>
        </ul>
      </section>
    </div>
  </div>
</template>

<style scoped>
.welcome {
  display: flex;
  padding: 24px;
  overflow-y: auto;
}
.sheet {
  gap: 24px;
  width: min(100%, clamp(720px, 46vw, 880px));
  min-height: auto;
  margin: auto;
}
.dropzone {
  padding: clamp(32px, 6vh, 72px) 24px;
  border-radius: 12px;
  & > svg.lucide {
    width: 36px;
    height: 36px;
    stroke-width: 1.1;
  }
  & h2 {
    margin-top: 4px;
    color: var(--text);
    font-size: 20px;
    line-height: 28px;
    letter-spacing: -0.01em;
  }
}
.choices {
  margin-top: 16px;
}
section h2 {
  margin-bottom: 12px;
  font-weight: 500;
}
.pairs {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 16px;
}
.samples {
  grid-template-columns: repeat(3, minmax(0, 1fr));
}
.sample {
  overflow: hidden;
  border-radius: 8px;
  background: var(--panel);
  & img {
    display: block;
    width: 100%;
    aspect-ratio: 16 / 9;
    object-fit: cover;
    object-position: 50% 25%;
  }
  & .column {
    gap: 2px;
    padding: 12px;
  }
  &:hover {
    background: var(--control);
  }
  &:focus-visible {
    outline-offset: 2px;
  }
}
.recent {
  gap: 0 16px;
  & .item {
    gap: 8px;
    width: 100%;
    padding: 0 8px;
    overflow: hidden;
  }
}
.recovery {
  gap: 12px;
  padding: 12px 12px 12px 16px;
  border-radius: 8px;
  background: var(--raised);
  & > svg {
    color: var(--accent);
  }
}
</style>
