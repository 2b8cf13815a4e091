// Saves files, among them the picture with all that the page has drawn over it.

import { byId, create, createSvg } from "./dom.js";
import { bounds } from "./geometry.js";

/** @import {View} from "./view.js" */

/** The longest side of a saved picture: Safari on a phone has no larger canvas. */
export const SAVED_SIDE = 4096;

/** The link that saved a file last. Its address lives until the next, since saving takes time. */
const link = create("a", {});

/**
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  URL.revokeObjectURL(link.href);
  Object.assign(link, { href: URL.createObjectURL(content), download: name }).click();
}

/**
 * @param {View} view
 * @param {Blob | null} picture
 * @returns {Promise<Blob>}
 */
export async function flatten({ size, board }, picture) {
  const box = size ? { x: -0.5, y: -0.5, width: size[0], height: size[1] } : bounds(board?.frame ?? []);
  const scale = Math.min(1, SAVED_SIDE / Math.max(box.width, box.height));
  const [width, height] = [Math.ceil(scale * box.width), Math.ceil(scale * box.height)];

  // An SVG file that is drawn as a picture loads nothing, so it takes its style along.
  const scene = byId("scene", SVGElement);
  const rules = [...(byId("scene-style", HTMLLinkElement).sheet?.cssRules ?? [])].map((rule) => rule.cssText);
  const layers = [...scene.children].filter(({ id }) => id !== "picture" && id !== "cursor");
  const viewBox = [box.x, box.y, box.width, box.height].join(" ");
  const copy = createSvg("svg", { class: scene.classList.value, width, height, viewBox });
  copy.append(createSvg("style", {}, rules.join("\n")), ...layers.map((layer) => layer.cloneNode(true)));
  for (const badge of copy.querySelectorAll(".other-board")) badge.remove();
  // The file has no zoom, at which its labels might be too small.
  for (const layer of copy.querySelectorAll(".scaled")) layer.removeAttribute("style");
  const drawing = new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });

  const canvas = create("canvas", { width, height });
  for (const layer of picture ? [picture, drawing] : [drawing]) {
    const image = create("img", { src: URL.createObjectURL(layer) });
    await image.decode();
    canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
    URL.revokeObjectURL(image.src);
  }
  const file = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!file) throw new Error("the picture is too large to save on this device");
  return file;
}
