import { holdToRecordings } from './calls.js';

await holdToRecordings('routes');
