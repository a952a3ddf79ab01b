// Zooming and panning the tree: drag, pinch, or Ctrl and the wheel.
import { clamp } from "./dom.js";

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  isMovedByUser = false;
  wasDragged = false;
  #pointers = new Map();

  constructor(frame, content, onUserMove) {
    this.onUserMove = onUserMove;
    this.frame = frame;
    this.content = content;
    frame.onpointerdown = (event) => {
      this.#pointers.set(event.pointerId, event);
      this.wasDragged = false;
    };
    frame.onpointermove = (event) => this.#drag(event);
    frame.onpointerup = frame.onpointercancel = (event) => {
      this.#pointers.delete(event.pointerId);
      frame.classList.remove("tv-dragging");
    };
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  moveTo(x, y, scale) {
    Object.assign(this, { x, y, scale });
    this.content.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }

  zoom(factor, [x, y] = [this.frame.clientWidth / 2, this.frame.clientHeight / 2]) {
    const ratio = clamp(this.scale * factor, 0.01, 5) / this.scale;
    this.isMovedByUser = true;
    this.moveTo(x - (x - this.x) * ratio, y - (y - this.y) * ratio, this.scale * ratio);
    this.onUserMove();
  }

  // Pan as little as brings a box of the content into the frame.
  reveal({ left, right, top, bottom }) {
    const { clientWidth, clientHeight } = this.frame;
    const x = Math.max(Math.min(this.x, clientWidth - right * this.scale), -left * this.scale);
    const y = Math.max(Math.min(this.y, clientHeight - bottom * this.scale), -top * this.scale);
    this.moveTo(x, y, this.scale);
  }

  // Whether a height in the content is within two frames of what is on screen.
  isNear(y, frameHeight) {
    return Math.abs(this.y + y * this.scale - frameHeight / 2) < 2.5 * frameHeight;
  }

  #inFrame(event) {
    const box = this.frame.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return; // the plain wheel scrolls the page
    event.preventDefault();
    this.zoom(Math.exp(-clamp(event.deltaY, -30, 30) / 100), this.#inFrame(event));
  }

  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before || !event.buttons) return;
    if (!this.wasDragged && distance(before, event) < 5) return;
    this.wasDragged = this.isMovedByUser = true;
    this.frame.setPointerCapture(event.pointerId);
    this.frame.classList.add("tv-dragging");
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    if (other) {
      this.zoom(distance(event, other) / distance(before, other), this.#inFrame(other));
    } else {
      const { x, y, scale } = this;
      this.moveTo(x + event.clientX - before.clientX, y + event.clientY - before.clientY, scale);
      this.onUserMove();
    }
  }
}

function distance(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}
