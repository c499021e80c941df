/** The picture files that can be read, by their names. */
export const PICTURE_EXTENSIONS = ['jpg', 'jpeg', 'png', 'tif', 'tiff', 'webp', 'avif', 'heic', 'heif', 'gif']

export const isPictureName = (name: string): boolean =>
  PICTURE_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(`.${extension}`))
