/** A thread that shares the rows of a large picture. */
import { parentPort } from 'node:worker_threads'
import { recolourBands, type Task } from './apply'

parentPort?.once('message', (task: Task) => Array.from(recolourBands(task)))
