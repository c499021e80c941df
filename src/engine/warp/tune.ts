export const T: Record<string, number> = new Proxy(JSON.parse(process.env.T ?? '{}') as Record<string, number>, {})
