/** Serves the studio's page and its socket: on loopback only, to the holder of the token, and to no other site. */
import { timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import sirv from 'sirv'
import { WebSocketServer, type WebSocket } from 'ws'
import type { Launch } from './supervisor'

const MOST_MESSAGE_BYTES = 1e9

function headersFor(host: string): Map<string, string> {
  const policy = `default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src ws://${host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`
  return new Map([
    ['Content-Security-Policy', policy],
    ['Cross-Origin-Opener-Policy', 'same-origin'],
    ['Cross-Origin-Resource-Policy', 'same-origin'],
    ['Referrer-Policy', 'no-referrer'],
    ['X-Content-Type-Options', 'nosniff'],
  ])
}

function beginsWith({ url = '' }: IncomingMessage, secret: string): boolean {
  const [given, wanted] = [Buffer.from(url.split('/')[1] ?? ''), Buffer.from(secret)]
  return given.length === wanted.length && timingSafeEqual(given, wanted)
}

/** Returns the port. */
export async function serve(
  { port, token, pass, dist }: Launch,
  connect: (socket: WebSocket, request: IncomingMessage) => void,
): Promise<number> {
  const [server, files] = [createServer().listen(port, '127.0.0.1'), sirv(join(dist, 'renderer'), { etag: true })]
  await once(server, 'listening')
  const bound = (server.address() as AddressInfo).port
  const host = `127.0.0.1:${bound}`
  const isOurs = ({ headers }: IncomingMessage): boolean =>
    headers.host === host && (headers.origin === undefined || headers.origin === `http://${host}`)

  server.on('request', (request, response) => {
    for (const [name, value] of headersFor(host)) response.setHeader(name, value)
    if (isOurs(request) && pass && beginsWith(request, pass)) {
      pass = undefined
      return response.writeHead(303, { Location: `/${token}/` }).end()
    }
    if (!isOurs(request) || !beginsWith(request, token))
      return response.writeHead(403).end('Open the studio at the address that Impasto printed.')
    request.url = request.url?.slice(token.length + 1)
    return request.url ? files(request, response) : response.writeHead(308, { Location: `/${token}/` }).end()
  })

  const verifyClient = ({ req }: { req: IncomingMessage }): boolean => isOurs(req) && beginsWith(req, token)
  new WebSocketServer({ server, verifyClient, maxPayload: MOST_MESSAGE_BYTES }).on('connection', connect)
  return bound
}
