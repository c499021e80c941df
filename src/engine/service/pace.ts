export { pacer, type Reached } from '../style/pace'
