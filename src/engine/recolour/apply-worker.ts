/** A thread that shares the rows of a large picture. */
import { workerData } from 'node:worker_threads'
import { recolourBands, type Task } from './apply'

Array.from(recolourBands(workerData as Task))
