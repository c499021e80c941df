/** The connection to Redis. Only this file reads the address, and its password goes no further than the client. */
import { Redis, type RedisOptions } from 'ioredis'
import { InputError, messageOf } from '../../../shared/errors'

export interface Server {
  /** Fit to be shown. */
  name: string
  options: RedisOptions
}

const ANSWER_SECONDS = 5

export function serverAt(address: string): Server {
  try {
    const { protocol, host, hostname, port, username, password, pathname, search, hash } = new URL(address)
    if (!/^rediss?:$/.test(protocol) || !host || !/^\/?\d*$/.test(pathname) || search || hash) throw new Error()
    const options = {
      host: hostname.replace(/^\[|\]$/g, ''),
      port: Number(port || 6379),
      db: Number(pathname.slice(1)),
      username: decodeURIComponent(username),
      password: decodeURIComponent(password),
      tls: protocol === 'rediss:' ? {} : undefined,
    }
    return { name: `${protocol}//${host}${pathname}`, options }
  } catch {
    // Neither the address nor the parser's error, which quotes it, may be passed on.
    throw new InputError(
      "The queue's address must be like redis://host:6379. A password goes before the host, as :password@, with any / ? # or % in it percent-encoded.",
    )
  }
}

/** The first connection must succeed at once. Later ones are tried for as long as the client is open. */
export async function connect({ name, options }: Server, more: RedisOptions): Promise<Redis> {
  const redis = new Redis({ ...options, ...more, lazyConnect: true, maxRetriesPerRequest: null, disconnectTimeout: 0 })
  let timer: NodeJS.Timeout | undefined
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer in ${ANSWER_SECONDS} s`)), 1000 * ANSWER_SECONDS)
      redis.on('error', reject).connect().then(resolve, reject)
    })
    return redis
  } catch (error) {
    redis.disconnect()
    const reason = (error as NodeJS.ErrnoException).code ?? messageOf(error)
    throw /^(WRONGPASS|NOAUTH)/.test(reason)
      ? new InputError(`The queue at ${name} wants another password. It goes before the host, as :password@.`)
      : new Error(`Cannot reach the queue at ${name} (${reason}). Check the address, and that the server is running.`)
  } finally {
    clearTimeout(timer)
  }
}
