// Finding and making elements. Names are only ever set as text.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {Element} button */
const keyOf = (button) => button.getAttribute("value") ?? "";

/** @type {{ plan: PlanData }} */
const given = JSON.parse(byId("data").textContent);
const plan = given.plan;
const map = byId("map");

/**
 * A position as the level's own file has it. An axis that depends on a missing height is null.
 * @param {number[]} position
 */
function ownPosition([x, y, z]) {
  return plan.toOwn.map((row) => {
    if (z === undefined && Math.abs(row[2]) > 1e-9) return null;
    return Number((row[0] * x + row[1] * y + row[2] * (z ?? 0) + row[3]).toFixed(plan.decimals));
  });
}

