/** The largest picture that is read, and so the largest that a project may claim to have. */
export const MAX_MEGAPIXELS = 250
