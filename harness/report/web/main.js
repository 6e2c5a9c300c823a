// Shows the view that the address names: `#cases?engine=h2&verdict=fail`.

/** A view with no title of its own belongs to another's section. @type {Map<string, { title?: string, section?: string, show: (query: URLSearchParams) => Child[] }>} */
const views = new Map([
  ["overview", { title: "Overview", show: overviewView }],
  ["findings", { title: "Findings", show: findingsView }],
  ["finding", { section: "findings", show: findingView }],
  ["cases", { title: "Cases", show: casesView }],
  ["case", { section: "cases", show: caseView }],
  ["answers", { title: "Silent differences", show: answersView }],
  ["divergences", { title: "Divergences", show: divergencesView }],
  ["rules", { title: "Rules", show: rulesView }],
  ["questions", { title: "Open questions", show: questionsView }],
]);

function showAddress() {
  const [wanted, ...search] = location.hash.slice(1).split("?");
  const name = views.has(wanted) ? wanted : "overview";
  const { section = name, show = overviewView } = views.get(name) ?? {};
  const tabs = [...views].flatMap(([view, { title }]) =>
    title ? [withAttributes(link(view, {}, title), { "aria-current": String(view === section) })] : [],
  );
  document.querySelector("nav")?.replaceChildren(...tabs);
  const main = document.querySelector("main");
  main?.replaceChildren(el("div", show(new URLSearchParams(search.join("?")))));
  main?.focus({ preventScroll: true });
  document.title = `${main?.querySelector("h1")?.textContent} · Plumbline`;
}

addEventListener("hashchange", showAddress);
// Only a link starts at the top: Back returns to where the reader was.
addEventListener("click", ({ target, ctrlKey, metaKey }) => {
  if (target instanceof Element && target.closest("a:not(.tabs a)") && !ctrlKey && !metaKey)
    addEventListener("hashchange", () => scrollTo(0, 0), { once: true });
});
showAddress();
