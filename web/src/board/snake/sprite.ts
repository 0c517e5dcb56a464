import type { Cell, Direction, Seat } from '../../protocol';
import { bearing } from './directions';
import { PUPIL, SKINS } from './colours';

/** A snake at one instant. Its spine runs from the head, and may begin and end between cells. */
export interface Sprite {
  seat: Seat;
  spine: Cell[];
  facing: Direction;
  dead: boolean;
}

const BODY_WIDTH = 0.68;
const HEAD_RADIUS = 0.41;
const OUTLINE = 0.045;

// These functions draw in units of cells, from the centre of the top left one.

export function paintBody(pen: CanvasRenderingContext2D, { seat, spine, dead }: Sprite): void {
  const [head] = spine;
  if (!head) return;
  const skin = SKINS[seat];
  const path = new Path2D();
  for (const { row, col } of spine) path.lineTo(col, row);
  for (const [colour, extra] of [
    [skin.edge, OUTLINE],
    [dead ? skin.dead : skin.body, 0],
  ] as const) {
    stroke(pen, path, colour, BODY_WIDTH + 2 * extra);
    disc(pen, colour, head.col, head.row, HEAD_RADIUS + extra);
  }
  for (const { row, col } of spine.slice(2, -1)) disc(pen, 'rgb(255 255 255 / 24%)', col, row, 0.11);
}

export function paintFace(pen: CanvasRenderingContext2D, { seat, spine, facing, dead }: Sprite): void {
  const [head] = spine;
  if (!head) return;
  pen.save();
  pen.translate(head.col, head.row);
  pen.rotate((bearing(facing) * Math.PI) / 180);
  if (dead) disc(pen, SKINS[seat].edge, 0, 0, HEAD_RADIUS + OUTLINE);
  disc(pen, dead ? SKINS[seat].dead : SKINS[seat].body, 0, 0, HEAD_RADIUS);
  for (const x of [-0.18, 0.18]) {
    if (dead) {
      stroke(pen, new Path2D(`M${x - 0.08} -0.18l0.16 0.16m0 -0.16l-0.16 0.16`), PUPIL, 0.065);
    } else {
      disc(pen, '#fff', x, -0.1, 0.15);
      disc(pen, PUPIL, x, -0.16, 0.08);
    }
  }
  pen.restore();
}

/** A starburst where a snake's nose hit something. */
export function paintImpact(pen: CanvasRenderingContext2D, { row, col }: Cell): void {
  const burst = new Path2D();
  for (let corner = 0; corner < 16; corner++) {
    const [angle, reach] = [(corner * Math.PI) / 8, corner % 2 === 0 ? 0.52 : 0.28];
    burst.lineTo(col + reach * Math.cos(angle), row + reach * Math.sin(angle));
  }
  burst.closePath();
  pen.fillStyle = '#FFE14D';
  pen.fill(burst);
  stroke(pen, burst, '#D9480F', 0.04);
}

function stroke(pen: CanvasRenderingContext2D, path: Path2D, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineCap = pen.lineJoin = 'round';
  pen.stroke(path);
}

function disc(pen: CanvasRenderingContext2D, colour: string, x: number, y: number, radius: number): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}
