<!-- Masks as washes of colour over their picture. It follows a wet stroke. -->
<script setup lang="ts">
import { useTemplateRef, watch } from 'vue'
import { createCoverage, sampleCoverage, stretched } from '../../engine/imaging/coverage'
import { frameOf, wholeOf, type Rectangle, type Size } from '../../engine/imaging/image'
import type { Sheet } from '../../shared/api'
import { createSheet, showSheet } from '../canvas/sheets'
import { areaWithin } from '../canvas/views'
import { useMasks } from './masks'
import { usePainting } from './painting'
import { washOver, type Plane, type Wash } from './wash'

const { washes, size } = defineProps<{ washes: Wash[]; size: Size }>()
const [masks, painting, canvas] = [useMasks(), usePainting(), useTemplateRef('canvas')]

let planes: Plane[] = []
let sheet: Sheet

function show(part: Rectangle): void {
  const leader = planes.find(({ key }) => key === painting.wet?.key)
  if (canvas.value) showSheet(canvas.value, sheet, washOver(sheet, planes, leader, part))
}

/** Brings the wet mask's plane up to date, and returns the part of it that changed. */
function follow(changed?: Rectangle): Rectangle | undefined {
  const { wet } = painting
  const plane = planes.find(({ key }) => key === wet?.key)
  if (!wet || !plane) return undefined
  const part = areaWithin(changed ?? frameOf(wet.coverage), wet.coverage, wholeOf(size))
  sampleCoverage(wet.coverage, wholeOf(size), { ...size, samples: plane.samples }, part)
  return part
}

function showAll(): void {
  planes = washes.map((wash) => {
    const mask = wash.mask === undefined ? undefined : masks.peek(wash.mask)
    const { samples } = mask ? stretched(mask, size) : createCoverage(size, wash.inverse ? 255 : 0)
    return { ...wash, samples: samples.slice() }
  })
  sheet = createSheet(size)
  follow()
  show(frameOf(size))
}

const shownAs = (): string =>
  JSON.stringify([size, washes, washes.map(({ mask }) => Boolean(mask && masks.peek(mask)))])
watch([() => canvas.value, shownAs, () => painting.abandoned], showAll, { flush: 'post' })

painting.onLaid((changed) => {
  const part = follow(changed)
  if (part) show(part)
})
</script>

<template>
  <canvas ref="canvas" class="overlay" />
</template>

<style scoped>
.overlay {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
}
</style>
