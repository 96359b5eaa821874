/**
 * Turns a pointer, or the keyboard, on one map into strokes. Each shows as wet paint at once, and
 * until the map has the ground that comes of it.
 */
import { faultOf, radiusOf, runsOn, shapeOf } from "./painting.js";

/** @import { Point } from "./geometry.js" */
/** @import { Brush, Shape, Stroke } from "./painting.js" */
/** @import { Pane, Pixel } from "./pane.js" */

/** The least distance between a stroke's points, as a share of its radius, and in pixels. */
const STEP = { share: 0.6, pixels: 8 };

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} name its class
 */
function figure(tag, name) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  made.classList.add(name);
  return made;
}

export class Painter {
  #pane;
  #onShape;
  #onRemark;
  #sheet = figure("svg", "sheet");
  #border = figure("path", "border");
  #ring = figure("circle", "ring");
  /** @type {Brush | undefined} */
  #brush;
  /** @type {Map<Stroke, SVGPathElement>} */
  #wet = new Map();
  /** @type {{stroke: Stroke, by: number | "keys"} | undefined} the one being drawn, by a pointer */
  #open;

  /**
   * @param {Pane} pane
   * @param {(shape: Shape) => void} onShape
   * @param {(remark: string) => void} onRemark
   */
  constructor(pane, onShape, onRemark) {
    this.#pane = pane;
    this.#onShape = onShape;
    this.#onRemark = onRemark;
    this.#sheet.append(this.#border, this.#ring);
    pane.map.getCanvasContainer().append(this.#sheet);
    this.#listenToPointer(pane.map.getCanvas());
    this.#listenToKeys(pane.map.getCanvas());
    pane.map.on("render", () => this.#draw());
    // The first button and one finger paint. The map keeps the others.
    const claim = (/** @type {{preventDefault(): void}} */ e) => this.#easel && e.preventDefault();
    pane.map.on("mousedown", (event) => event.originalEvent.button === 0 && claim(event));
    pane.map.on("touchstart", (event) => event.points.length === 1 && claim(event));
    pane.map.on("dblclick", claim);
  }

  get #easel() {
    return this.#brush && this.#pane.scene?.traits.guide;
  }

  /** @returns {Pixel} */
  get #middle() {
    return { x: this.#pane.element.clientWidth / 2, y: this.#pane.element.clientHeight / 2 };
  }

  /** @param {HTMLCanvasElement} canvas */
  #listenToPointer(canvas) {
    const at = (/** @type {PointerEvent} */ event) => ({ x: event.offsetX, y: event.offsetY });
    canvas.addEventListener("pointerdown", (event) => {
      if (this.#open) return this.#abandon();
      if (!event.isPrimary || event.button !== 0 || !this.#easel) return;
      canvas.setPointerCapture(event.pointerId);
      this.#begin(at(event), event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      this.#aim(at(event));
      if (this.#open?.by === event.pointerId) this.#extend(at(event));
    });
    canvas.addEventListener("pointerup", (event) => {
      if (this.#open?.by === event.pointerId) this.#finish(at(event));
    });
    canvas.addEventListener("pointercancel", () => this.#abandon());
  }

  /**
   * Space puts the brush down in the middle and lifts it, and the arrows move the map under it.
   * @param {HTMLCanvasElement} canvas
   */
  #listenToKeys(canvas) {
    canvas.addEventListener("focus", () => this.#aim(this.#middle));
    canvas.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#abandon();
      if (event.key !== " " || event.repeat || !this.#easel) return;
      event.preventDefault();
      this.#aim(this.#middle);
      if (this.#open) this.#finish(this.#middle);
      else this.#begin(this.#middle, "keys");
    });
    this.#pane.map.on("move", () => this.#open?.by === "keys" && this.#extend(this.#middle));
  }

  /** @param {Brush | undefined} brush */
  setBrush(brush) {
    this.#brush = brush;
    if (!this.#easel) this.#abandon();
    this.#pane.element.classList.toggle("painting", Boolean(this.#easel));
    this.#draw();
  }

  /** Lets go of the strokes that are finished. */
  dry() {
    for (const [stroke, path] of this.#wet) {
      if (stroke === this.#open?.stroke) continue;
      this.#wet.delete(stroke);
      path.animate({ opacity: 0 }, 250).onfinish = () => path.remove();
    }
  }

  /** @param {Pixel} pixel */
  #aim({ x, y }) {
    this.#ring.cx.baseVal.value = x;
    this.#ring.cy.baseVal.value = y;
  }

  /**
   * @param {Pixel} pixel
   * @param {number | "keys"} by
   */
  #begin(pixel, by) {
    if (!this.#brush || !this.#easel) return;
    const radius = radiusOf(this.#brush, this.#pane.pixel, this.#easel);
    const stroke = { kind: this.#brush.kind, points: [], radius };
    const path = figure("path", "stroke");
    path.dataset.kind = stroke.kind;
    this.#border.before(path);
    this.#wet.set(stroke, path);
    this.#open = { stroke, by };
    this.#extend(pixel);
  }

  /**
   * @param {Pixel} pixel
   * @param {number} [share] of the usual step that is far enough
   */
  #extend(pixel, share = 1) {
    const [point, stroke] = [this.#pane.pointAt(pixel), this.#open?.stroke];
    if (!point || !stroke) return;
    const last = stroke.points.at(-1);
    // It goes on across a planet's seam.
    if (last && this.#pane.scene?.traits.planet) point.x += Math.round(last.x - point.x);
    const step = Math.max(STEP.share * stroke.radius, STEP.pixels * this.#pane.pixel);
    if (last && Math.hypot(point.x - last.x, point.y - last.y) < share * step) return;
    stroke.points.push(point);
    this.#draw();
  }

  /** @param {Pixel} pixel */
  #finish(pixel) {
    this.#extend(pixel, 0.2);
    const [stroke, easel, { scene }] = [this.#open?.stroke, this.#easel, this.#pane];
    if (!stroke?.points.length || !easel || !scene) return this.#abandon();
    const fault = faultOf(stroke, easel);
    if (fault) {
      this.#abandon();
      return this.#onRemark(fault);
    }
    this.#open = undefined;
    this.#onShape(shapeOf(stroke, scene.extent));
    if (runsOn(stroke, easel) && !scene.traits.planet) {
      this.#onRemark("What touches the dashed line goes on beyond it.");
    }
  }

  #abandon() {
    if (!this.#open) return;
    this.#wet.get(this.#open.stroke)?.remove();
    this.#wet.delete(this.#open.stroke);
    this.#open = undefined;
  }

  /**
   * A line of no length still has round ends, which makes a dot.
   * @param {Point[]} points
   */
  #pathThrough(points) {
    const pixels = points.map((point) => this.#pane.pixelOf(point));
    return pixels.length > 0 ? `M${pixels.map(({ x, y }) => `${x} ${y}`).join("L")}h0` : "";
  }

  #draw() {
    const [{ pixel, scene }, easel] = [this.#pane, this.#easel];
    for (const [{ points, radius }, path] of this.#wet) {
      path.setAttribute("d", this.#pathThrough(points));
      path.setAttribute("stroke-width", String(Math.max((2 * radius) / pixel, 4)));
    }
    if (!this.#brush || !easel) return;
    this.#ring.r.baseVal.value = Math.max(radiusOf(this.#brush, pixel, easel) / pixel, 3);
    const [near, far] = [easel.margin, 1 - easel.margin];
    const corners = [[near, near], [far, near], [far, far], [near, far], [near, near]];
    const square = scene?.traits.planet ? [] : corners.map(([x, y]) => ({ x, y }));
    this.#border.setAttribute("d", this.#pathThrough(square));
  }
}
