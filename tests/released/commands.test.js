import { holdToRecordings } from './calls.js';

await holdToRecordings('commands');
