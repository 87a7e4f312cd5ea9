// The style sheet and the script that each report page holds.

#ifndef LOCKSTEP_FUZZ_REPORT_ASSETS_H
#define LOCKSTEP_FUZZ_REPORT_ASSETS_H

#include "llvm/ADT/StringRef.h"

namespace lockstep {

constexpr llvm::StringLiteral reportStyle = R"css(
:root {
  color-scheme: light dark;
  --text: #1f2328; --faint: #59636e; --page: #fff; --panel: #f6f8fa;
  --rule: #d8dee4; --accent: #0a5fc2; --bad: #b3261e;
  --old: #ffefed; --old-word: #ffc4bf; --new: #e4fbe9; --new-word: #a4ebb6;
}
@media (prefers-color-scheme: dark) {
  :root {
    --text: #e6edf3; --faint: #9aa4af; --page: #0f141a; --panel: #181f27;
    --rule: #333c46; --accent: #62aaff; --bad: #ff8a80;
    --old: #301b1e; --old-word: #70302f; --new: #14281e; --new-word: #215a31;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  max-width: 84rem; margin: 0 auto; padding: 1rem 1.5rem 4rem;
  font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
  color: var(--text); background: var(--page);
}
h1 { font-size: 1.5rem; margin: 0; }
h2 { font-size: 1.15rem; margin: 1.5rem 0 .5rem; }
h3 { font-size: 1rem; margin: 1rem 0 .3rem; }
a { color: var(--accent); }
code, pre, .diff td { font: 12.5px/1.45 ui-monospace, monospace; }
pre { margin: .5rem 0; padding: .5rem; white-space: pre-wrap; background: var(--panel); }
small, dt, figcaption, th { color: var(--faint); font-weight: normal; }
.problem { color: var(--bad); }

.plots { display: grid; gap: 1.5rem; grid-template-columns: repeat(auto-fit, minmax(16rem, 1fr)); }
figure { margin: 0; }
svg { width: 100%; }
svg text { font-size: 11px; fill: var(--faint); }
.grid { stroke: var(--rule); }
polyline { fill: none; stroke: var(--accent); stroke-width: 2; stroke-linejoin: round; }

input, button {
  padding: .2rem .6rem; font: inherit; color: inherit;
  background: var(--page); border: 1px solid var(--rule); border-radius: 5px;
}
input { float: right; width: min(22rem, 50%); margin-top: 1.5rem; }
button, summary { cursor: pointer; }
.finding { margin: .3rem 0; padding: .35rem .75rem; border: 1px solid var(--rule); border-radius: 6px; }
.kind { color: var(--bad); font-weight: 600; }
.conditional .kind { color: var(--accent); }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .1rem 1rem; margin: .5rem 0; }
dd { margin: 0; align-self: center; }
.command { display: flex; gap: .5rem; align-items: center; }
.command pre { flex: 1; }

table { width: 100%; border-collapse: collapse; }
th { text-align: left; }
.diff { table-layout: fixed; }
.diff td { padding: 0 .5rem; white-space: pre-wrap; vertical-align: top; }
.diff td + td { border-left: 1px solid var(--rule); }
.diff td:empty { background: var(--panel); }
.old { background: var(--old); }
.new { background: var(--new); }
del, ins { text-decoration: none; border-radius: 2px; background: var(--old-word); }
ins { background: var(--new-word); }
.passes :is(td, th) { padding: .2rem .5rem; vertical-align: top; border-bottom: 1px solid var(--rule); }
.passes :is(td, th):not(:first-child, :last-child) { text-align: right; white-space: nowrap; }
.passes td:last-child { width: 36%; }
)css";

/// The page reads well without it.
constexpr llvm::StringLiteral reportScript = R"js(
for (const button of document.querySelectorAll(".command button")) {
  button.hidden = false;
  button.onclick = async () => {
    const command = button.previousElementSibling;
    getSelection().selectAllChildren(command);
    await navigator.clipboard.writeText(command.textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  };
}

const filter = document.querySelector("#filter");
if (filter) {
  filter.hidden = false;
  filter.oninput = () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    for (const finding of document.querySelectorAll(".finding")) {
      const text = finding.textContent.toLowerCase();
      finding.hidden = !words.every((word) => text.includes(word));
    }
    for (const pass of document.querySelectorAll("section"))
      pass.hidden = !pass.querySelector(".finding:not([hidden])");
  };
}

const openLinked = () => {
  const linked = document.querySelector(".finding:target");
  if (linked) linked.open = true;
};
addEventListener("hashchange", openLinked);
addEventListener("load", openLinked);
)js";

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_REPORT_ASSETS_H
