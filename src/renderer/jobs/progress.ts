import type { Progress } from '../../shared/job'
import { duration } from '../../shared/titles'

export function progressInWords({ stage, secondsLeft }: Progress): string {
  return secondsLeft !== undefined && secondsLeft >= 2
    ? `${stage}, ${duration(secondsLeft).replace(/\.\d/, '')} left`
    : stage
}
