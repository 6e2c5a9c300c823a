// The pieces that views are made of. Every string becomes a text node, so no data is ever markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} name A tag, then any classes: `p.note`. @param {...(Child | Child[])} children */
function el(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length > 0) element.classList.add(...classes);
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/** @param {HTMLElement} element @param {Record<string, string>} attributes */
function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @param {string} view @param {Record<string, string>} query */
function addressOf(view, query) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== "")).toString();
  return `#${view}${search && "?"}${search}`;
}

/** @param {string} view @param {Record<string, string>} query @param {...(Child | Child[])} children */
function link(view, query, ...children) {
  return withAttributes(el("a", ...children), { href: addressOf(view, query) });
}

/** @param {Child[]} headings @param {(Child | Child[])[][]} rows @param {string} kind A class for the table. */
function table(headings, rows, kind = "plain") {
  const body = rows.map((cells) =>
    el(
      "tr",
      cells.map((cell) => el("td", cell)),
    ),
  );
  return el(
    "div.scroll",
    el(
      `table.${kind}`,
      el(
        "thead",
        el(
          "tr",
          headings.map((cell) => el("th", cell)),
        ),
      ),
      el("tbody", body),
    ),
  );
}

/** @param {string} status */
function statusBadge(status) {
  const { title = status, meaning = "" } = statuses.get(status) ?? {};
  return withAttributes(el(`span.badge.${status}`, title), { title: meaning });
}

/** @param {string} evidence */
function evidenceBadge(evidence) {
  return withAttributes(el(`span.badge.${evidence}`, evidence), {
    title: evidenceLevels.get(evidence) ?? "",
  });
}

/** @param {string} key */
function ruleBox(key) {
  const rule = rulesByKey.get(key);
  if (!rule) return null;
  return el(
    "div.rule",
    el("p", rule.text),
    el(
      "p.note",
      evidenceBadge(rule.evidence),
      " ",
      link("cases", { rule: key }, el("code", key)),
      ` Source: ${rule.source}`,
    ),
    rule.question && el("p.question", el("strong", "Open question: "), rule.question),
  );
}

/** Its content is made when it is first opened. @param {Child[]} summary @param {() => Child[]} content */
function fold(summary, content) {
  const details = el("details", el("summary", summary));
  details.addEventListener("toggle", () => details.append(el("div", content())), { once: true });
  return details;
}

/** A long list, shown a part at a time. @template T @param {T[]} items @param {(item: T) => Node} row */
function pagedList(items, row) {
  const pageSize = 100;
  const list = el("div.list");
  const more = el("button");
  const extend = () => {
    list.append(...items.slice(list.childElementCount, list.childElementCount + pageSize).map(row));
    more.textContent = `Show more (${(items.length - list.childElementCount).toLocaleString("en")} left)`;
    more.hidden = list.childElementCount === items.length;
  };
  more.addEventListener("click", extend);
  extend();
  return el("div", list, more);
}

/**
 * A search box and menus above a result, which follows them. The address follows too, so that it can be shared.
 * @param {string} view
 * @param {URLSearchParams} query
 * @param {Record<string, [string, string][]>} menus Each parameter's values, with their titles.
 * @param {(value: (name: string) => string) => Child[]} result
 */
function filtered(view, query, menus, result) {
  const output = el("div");
  const show = () =>
    output.replaceChildren(
      el(
        "div",
        result((name) => query.get(name) ?? ""),
      ),
    );
  /** @param {string} name @param {HTMLInputElement | HTMLSelectElement} control */
  const wired = (name, control) => {
    control.value = query.get(name) ?? "";
    control.addEventListener("input", () => {
      query.set(name, control.value);
      history.replaceState(null, "", addressOf(view, Object.fromEntries(query)));
      show();
    });
    return withAttributes(control, { name, "aria-label": name });
  };
  const search = Object.assign(document.createElement("input"), { type: "search", placeholder: "Search" });
  const selects = Object.entries(menus).map(([name, choices]) => {
    const select = document.createElement("select");
    select.append(
      new Option(`Any ${name}`, ""),
      ...choices.map(([value, title]) => new Option(title, value)),
    );
    return wired(name, select);
  });
  show();
  return el("div", el("div.filters", wired("search", search), selects), output);
}

/** @returns {[string, string][]} */
function engineChoices() {
  return survey.engines.map(({ label }) => [label, label]);
}

/** @param {Iterable<string>} values @returns {[string, string][]} */
function plainChoices(values) {
  return [...values].map((value) => [value, value]);
}
