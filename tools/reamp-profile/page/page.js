// Names come from the program, so they enter the page only as text nodes.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  for (const child of children) made.append(child);
  return made;
}

function deviceRow(device) {
  const parts = ["launch", "copy"].map(kind => {
    const part = element("span", kind);
    part.style.width = device[kind];
    return part;
  });
  const keys = [["launch", "kernels"], ["copy", "copies"], ["idle", "idle"]]
    .map(([kind, word]) => element("span", `key ${kind}`, `${word} ${device[kind]}`));
  return element("div", "device", element("b", "", device.name), element("div", "bar", ...parts), ...keys);
}

function tableOf({columns, alignments, rows}) {
  const row = (tag, cells) => element("tr", "", ...cells.map((cell, i) => element(tag, alignments[i], cell)));
  const table = element("table", "", row("th", columns));
  for (const cells of rows) table.append(row("td", cells));
  return element("div", "scroller", table);
}

const byId = id => document.getElementById(id);
const profile = JSON.parse(byId("profile").textContent);
document.title = byId("title").textContent = `Profile of ${profile.program}`;
for (const {name, value} of profile.figures) byId("figures").append(element("div", "", name, element("b", "", value)));
for (const device of profile.devices) byId("devices").append(deviceRow(device));

const findings = byId("findings");
findings.append(element("h2", "", "Advice"));
for (const {title, evidence, remedy} of profile.advice)
  findings.append(element("div", "advice", element("b", "", title), element("p", "", evidence), element("p", "", remedy)));
if (profile.advice.length === 0) findings.append(element("p", "", "No small launches or needless copies were found."));
for (const note of profile.notes) findings.append(element("p", "", note));
for (const table of profile.tables) findings.append(element("h2", "", table.title), tableOf(table));

const timeline = new Timeline(profile.timeline, byId("timeline"), byId("range"), byId("details"));
byId("zoom-in").onclick = () => timeline.zoom(0.5);
byId("zoom-out").onclick = () => timeline.zoom(2);
byId("zoom-all").onclick = () => timeline.show(0, Infinity);
