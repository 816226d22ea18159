// Lets a picture be zoomed, by buttons or Ctrl and the wheel, and panned, by dragging or as anything scrolls.

import { el } from './dom.js';

/** A wide picture starts no smaller than this, at which its text can still be read. */
const LEGIBLE = 0.9;
const SMALLEST = 0.1;
const LARGEST = 3;
const STEP = 1.25;
const DRAG_PIXELS = 4;

/** The frame around an SVG picture, and its buttons. The room is the width that the frame will have. */
export function viewport(picture, room) {
  const { width } = picture.viewBox.baseVal;
  const frame = el('div', { class: 'viewport', tabindex: 0 }, picture);
  let scale = Math.min(1, Math.max(LEGIBLE, room / width));
  picture.style.width = `${width * scale}px`;

  /** Keeps one point of the frame still, by default its middle. */
  function zoomTo(wanted, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
    const factor = Math.min(LARGEST, Math.max(SMALLEST, wanted)) / scale;
    const [left, top] = [(frame.scrollLeft + x) * factor - x, (frame.scrollTop + y) * factor - y];
    scale *= factor;
    picture.style.width = `${width * scale}px`;
    frame.scrollTo(left, top);
  }

  frame.addEventListener('wheel', (event) => {
    if (event.ctrlKey) {
      event.preventDefault();
      const { left, top } = frame.getBoundingClientRect();
      zoomTo(scale * STEP ** (-event.deltaY / 100), event.clientX - left, event.clientY - top);
    }
  }, { passive: false });
  let pressedAt = null;
  frame.addEventListener('pointerdown', (event) => { pressedAt = event; });
  frame.addEventListener('pointermove', (event) => {
    const held = pressedAt && event.pointerType === 'mouse' && event.buttons === 1;
    if (held && Math.hypot(event.clientX - pressedAt.clientX, event.clientY - pressedAt.clientY) > DRAG_PIXELS) {
      // With the pointer captured, the end of a drag is no click on a table.
      frame.setPointerCapture(event.pointerId);
      frame.scrollBy(-event.movementX, -event.movementY);
    }
  });

  const button = (text, label, wanted) => el('button', { class: 'small', 'aria-label': label, title: label, onclick: () => zoomTo(wanted()) }, text);
  const controls = el('span', { class: 'switcher' },
    button('−', 'Zoom out', () => scale / STEP),
    button('Fit', 'Fit the width', () => Math.min(1, frame.clientWidth / width)),
    button('+', 'Zoom in', () => scale * STEP));
  return { frame, controls };
}
