/**
 * What a result inherits from its photo's EXIF, XMP and IPTC. Only the fields listed here are copied, so a position or
 * a preview of the original cannot travel inside a maker's note.
 */
import type { ExpandedTags } from 'exifreader'

/** Each field's EXIF directory, as libvips numbers them, and its XMP property. */
const FIELDS = {
  Copyright: ['IFD0', 'dc:rights'],
  Artist: ['IFD0', 'dc:creator'],
  ImageDescription: ['IFD0', 'dc:description'],
  Make: ['IFD0', 'tiff:Make'],
  Model: ['IFD0', 'tiff:Model'],
  DateTimeOriginal: ['IFD2', 'exif:DateTimeOriginal'],
  OffsetTimeOriginal: ['IFD2'],
  SubSecTimeOriginal: ['IFD2'],
  ExposureTime: ['IFD2', 'exif:ExposureTime'],
  FNumber: ['IFD2', 'exif:FNumber'],
  FocalLength: ['IFD2', 'exif:FocalLength'],
  ISOSpeedRatings: ['IFD2'],
  LensModel: ['IFD2', 'aux:Lens'],
} as const
type Field = keyof typeof FIELDS

export interface Metadata {
  /** In EXIF's notation. */
  fields: Partial<Record<Field, string>>
  /** Degrees north and east. */
  position?: { latitude: number; longitude: number }
}

function exifText(value: unknown): string | undefined {
  if (typeof value === 'number') return String(value)
  if (!Array.isArray(value)) return undefined
  return (typeof value[0] === 'number' && value.length === 2 ? value.join('/') : value.join(' ')).trim()
}

export function metadataOf({ exif = {}, xmp, iptc = {}, pngText, gps }: ExpandedTags): Metadata {
  const said = (group: object | undefined, name: string): string | undefined =>
    (group as Record<string, { description?: string } | undefined> | undefined)?.[name]?.description
  const fields: Metadata['fields'] = {}
  for (const name of Object.keys(FIELDS) as Field[])
    fields[name] = exifText(exif[name]?.value) || (typeof xmp?.[name]?.value === 'string' ? xmp[name].value : undefined)
  // XMP comes first for free text, since many programs reduce EXIF's to ASCII.
  const freeText = (name: Field, inXmp: string, inIptc: string, inPng: string): void => {
    fields[name] = said(xmp, inXmp) || fields[name] || said(iptc, inIptc) || said(pngText, inPng)
  }
  freeText('Copyright', 'rights', 'Copyright Notice', 'Copyright')
  freeText('Artist', 'creator', 'By-line', 'Author')
  freeText('ImageDescription', 'description', 'Caption/Abstract', 'Description')

  const taken = fields.DateTimeOriginal || said(xmp, 'DateCreated') || said(xmp, 'CreateDate') || ''
  const [, date, time = '00:00:00', offset] =
    /^(\d{4}.\d\d.\d\d)(?:.(\d\d:\d\d:\d\d)[.\d]*([+-]\d\d:\d\d)?)?/.exec(taken) ?? []
  fields.DateTimeOriginal = date && `${date.replace(/\D/g, ':')} ${time}`
  fields.OffsetTimeOriginal ||= offset

  const degrees = (text = ''): number => parseFloat(text) * (/[SW]$/.test(text) ? -1 : 1)
  const latitude = gps?.Latitude ?? degrees(said(xmp, 'GPSLatitude'))
  const longitude = gps?.Longitude ?? degrees(said(xmp, 'GPSLongitude'))
  return { fields, position: Number.isFinite(latitude + longitude) ? { latitude, longitude } : undefined }
}

/** Pixels per inch, for the formats that keep it only in EXIF. */
export function densityOf({ exif }: ExpandedTags): number | undefined {
  const density = Number(exif?.XResolution?.description) * (exif?.ResolutionUnit?.value === 3 ? 2.54 : 1)
  return density > 0 ? density : undefined
}

const PACKET = ['<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>', '<?xpacket end="w"?>']

/** `xmp` is the packet as libvips found it, since ExifReader misses one that a PNG holds compressed. */
export async function readTags(bytes: Buffer, xmp?: Buffer): Promise<ExpandedTags> {
  const { default: reader } = await import('exifreader')
  const excludeTags = { icc: true, makerNotes: true, thumbnail: true, mpf: true } as const
  const tags = await reader.load(bytes, { expanded: true, async: true, excludeTags })
  if (tags.xmp || !xmp?.includes('<?xpacket')) return tags
  return { ...tags, xmp: reader.load(xmp, { expanded: true }).xmp }
}

const present = ({ fields }: Metadata): [Field, string][] =>
  Object.entries(fields).filter(([, text]) => text) as [Field, string][]

/** In the form that sharp takes. */
export function toExif(metadata: Metadata): Record<string, Record<string, string>> {
  const exif: Record<string, Record<string, string>> = { IFD0: {}, IFD2: {} }
  // libvips cuts a closing "(...)" from every text, taking it for its own annotation.
  for (const [name, text] of present(metadata)) exif[FIELDS[name][0]][name] = text.endsWith(')') ? `${text} ()` : text
  if (metadata.position) {
    const { latitude, longitude } = metadata.position
    const sexagesimal = (angle: number): string => {
      const thousandths = Math.round(Math.abs(angle) * 3_600_000)
      return `${Math.floor(thousandths / 3_600_000)}/1 ${Math.floor(thousandths / 60_000) % 60}/1 ${thousandths % 60_000}/1000`
    }
    exif.IFD3 = {
      GPSLatitude: sexagesimal(latitude),
      GPSLatitudeRef: latitude < 0 ? 'S' : 'N',
      GPSLongitude: sexagesimal(longitude),
      GPSLongitudeRef: longitude < 0 ? 'W' : 'E',
    }
  }
  return exif
}

const NAMESPACES = {
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  dc: 'http://purl.org/dc/elements/1.1/',
  tiff: 'http://ns.adobe.com/tiff/1.0/',
  exif: 'http://ns.adobe.com/exif/1.0/',
  aux: 'http://ns.adobe.com/exif/1.0/aux/',
}

/** The same fields as XMP, which is all that libvips writes to a TIFF. Undefined if there are none. */
export function toXmp(metadata: Metadata): string | undefined {
  const properties = present(metadata).flatMap(([name, text]): [string, string][] => {
    const property = FIELDS[name][1]
    const offset = metadata.fields.OffsetTimeOriginal ?? ''
    return property
      ? [[property, name === 'DateTimeOriginal' ? text.replace(/:(..):(..) /, '-$1-$2T') + offset : text]]
      : []
  })
  if (metadata.position) {
    const minutes = (angle: number, [positive, negative]: string): string =>
      `${Math.trunc(Math.abs(angle))},${((Math.abs(angle) % 1) * 60).toFixed(6)}${angle < 0 ? negative : positive}`
    properties.push(['exif:GPSLatitude', minutes(metadata.position.latitude, 'NS')])
    properties.push(['exif:GPSLongitude', minutes(metadata.position.longitude, 'EW')])
  }
  if (properties.length === 0) return undefined

  const elements = properties.map(([property, text]) => {
    let value = text.replace(/[^\P{Cc}\n\t]/gu, '').replace(/[<>&]/g, (mark) => `&#${mark.charCodeAt(0)};`)
    if (property === 'dc:creator') value = `<rdf:Seq><rdf:li>${value}</rdf:li></rdf:Seq>`
    else if (property.startsWith('dc:')) value = `<rdf:Alt><rdf:li xml:lang="x-default">${value}</rdf:li></rdf:Alt>`
    return `<${property}>${value}</${property}>`
  })
  const namespaces = Object.entries(NAMESPACES).map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`)
  return (
    `${PACKET[0]}<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF ${namespaces.join(' ')}>` +
    `<rdf:Description rdf:about="">${elements.join('')}</rdf:Description></rdf:RDF></x:xmpmeta>${PACKET[1]}`
  )
}
