// Findings, in a list and on the paper. Errors are solid and warnings dashed, in both.
import { bringIntoView } from '../board/board.js';
import { colours } from '../board/pen.js';
import { badge, listed } from '../dom.js';
import { clamp } from '../geometry.js';
import { capital, sentence } from '../words.js';
/** @import {Finding, Point} from '../types.js' */

/** @type {(finding: Finding) => Point | null} */
const placeOf = ({ x, y }) => (x === null || y === null ? null : [x, y]);

/** The single file leaves a picture's walls to the hand, which is no fault. @param {Finding} finding */
export const isUntraced = ({ code }) => code === 'not-traced';

/** A hand cannot use thousandths of a square. @param {string} message */
const inTenths = (message) =>
  message.replace(/\d+\.\d{2,}/g, (number) => Number(number).toFixed(1));

/**
 * @param {Finding[]} findings
 * @param {{isOfFile?: boolean}} options Those of a file tell its line, and have no ring on the paper.
 */
export function listFindings(findings, { isOfFile = false } = {}) {
  return findings.map((finding, i) => {
    const at = placeOf(finding);
    const line = isOfFile && finding.line ? `, line ${finding.line}` : '';
    const sign = finding.severity === 'note' ? 'i' : isOfFile ? '!' : String(i + 1);
    const onclick = at && !isOfFile ? () => bringIntoView([at], 24) : null;
    const lead = `${capital(finding.severity)}${line}: `;
    const text = sentence(isOfFile ? finding.message : inTenths(finding.message));
    return listed(
      { 'data-code': finding.code, onclick },
      badge(finding.severity, sign),
      lead,
      text,
    );
  });
}

/** @type {(pen: import('../board/pen.js').Pen, findings: Finding[], isStale: boolean) => void} */
export function paintFindings(pen, findings, isStale) {
  findings.forEach((finding, i) => {
    const at = placeOf(finding);
    if (!at || finding.severity === 'note') return;
    const isError = finding.severity === 'error';
    const colour = isStale ? colours.faint : isError ? colours.error : colours.warning;
    const radius = clamp(pen.square * 1.3, 14, 44);
    pen.circle(at, radius, { fill: colour, alpha: 0.08 });
    const ring = isError ? { width: 2.5 } : { width: 1.5, dash: [4, 4] };
    pen.circle(at, radius, { stroke: colour, ...ring });
    const corner = pen.beside(at, [radius * 0.85, -radius * 0.85]);
    pen.circle(corner, 9, { fill: isError ? colour : colours.paper, stroke: colour, width: 1.5 });
    pen.text(corner, String(i + 1), { fill: isError ? colours.road : colour });
  });
}
