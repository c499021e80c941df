/** Where a region's edge cuts one cell of a grid. */

/** A corner that is in the region, and with a second one that is not, the place between them where the edge crosses. */
export type Vertex<Corner> = [inside: Corner, outside?: Corner]

/**
 * The part of a cell that is in the region, in the order of its `corners`. Parts that touch at a corner are joined. The
 * edge runs between each two crossings that follow each other.
 */
export function partInside<Corner>(
  corners: readonly Corner[],
  isInside: (corner: Corner) => boolean,
): Vertex<Corner>[] {
  return corners.flatMap((corner, index): Vertex<Corner>[] => {
    const next = corners[(index + 1) % corners.length]
    if (isInside(corner)) return isInside(next) ? [[corner]] : [[corner], [corner, next]]
    return isInside(next) ? [[next, corner]] : []
  })
}
