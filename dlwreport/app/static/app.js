// Sends each control's edit to the server, and keeps the user's place when the server redraws a step.
const folds = new Map();
let waiting = [];
let place = null;

function send(action) {
  waiting.push(action);
  queueMicrotask(() => {
    if (waiting.length) Shiny.setInputValue("actions", waiting, { priority: "event" });
    waiting = [];
  });
}

function editOfPicker(picker) {
  const { units, current } = JSON.parse(picker.dataset.picker);
  const [header, unit] = picker.querySelectorAll("select");
  const unset = units.map((name) => ["columns", name]);
  if (header.value === "-") return { unset, path: ["columns", units[0]], set: null };
  const field = unit ? unit.value : units[0];
  const headers = header.value ? header.value.slice(1) : current;
  return field && headers.length ? { unset, path: ["columns", field], set: headers } : null;
}

function editOf(control) {
  const picker = control.closest("[data-picker]");
  if (picker) return editOfPicker(picker);
  const source = control.matches("select") ? control.selectedOptions[0] : control;
  if (!source.dataset.edit) return null;
  const { item, ...edit } = JSON.parse(source.dataset.edit);
  if (control.type === "checkbox") return { ...edit, [control.checked ? "add" : "drop"]: item };
  if (control.matches("select, [type=radio]")) return edit;
  // Numbers are also parted by spaces, as in "999, 99".
  const items = control.value.split(/^[-\d.,;\s]+$/.test(control.value) ? /[,;]?\s+|;/ : ";").map((each) => each.trim()).filter(Boolean);
  return { ...edit, set: "many" in control.dataset && items.length ? items : control.value.trim() };
}

function commit(control) {
  delete control.dataset.pending;
  const edit = editOf(control);
  if (edit) send(edit);
}

// On a closed list the arrow keys change the value at every step, so there a choice waits for Enter or Tab.
document.addEventListener("keydown", ({ target, key }) => {
  if (!target.matches("select")) return;
  if (key === "Enter" && "pending" in target.dataset) commit(target);
  else if (key !== "Tab" && key !== "Enter" && key !== " ") target.dataset.browsing = Date.now();
});
document.addEventListener("focusout", ({ target }) => "pending" in target.dataset && commit(target));
document.addEventListener("change", ({ target }) => {
  if (target.id === "upload") return;
  if (Date.now() - target.dataset.browsing < 100) target.dataset.pending = "";
  else commit(target);
});
document.addEventListener("click", ({ target }) => {
  if (target.matches("button[data-edit]")) send(JSON.parse(target.dataset.edit));
});
document.addEventListener("toggle", ({ target }) => folds.set(target.dataset.fold, target.open), true);

// A file that is too large is refused before any of it is copied.
document.addEventListener("change", (event) => {
  if (event.target.id !== "upload") return;
  const most = Number(event.target.dataset.mostBytes);
  const large = [...event.target.files].find((file) => file.size > most);
  const notice = document.getElementById("too-large");
  notice.hidden = !large;
  if (!large) return;
  notice.textContent = `${large.name} is over ${most / 2 ** 30} GiB. Leave out the columns that are not needed, or split it.`;
  event.target.value = "";
  event.stopPropagation();
}, true);

// A file dropped anywhere is added, where the browser would otherwise leave the page to open it.
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  event.stopPropagation();
  const upload = document.getElementById("upload");
  upload.files = event.dataTransfer.files;
  upload.dispatchEvent(new Event("change", { bubbles: true }));
}, true);

function restore(output) {
  const headers = document.getElementById("headers");
  for (const list of output.querySelectorAll("select[data-headers]")) {
    delete list.dataset.headers;
    list.append(...[...(headers?.children ?? [])].map((each) => each.cloneNode(true)));
  }
  for (const fold of output.querySelectorAll("details")) fold.open = folds.get(fold.dataset.fold) ?? fold.open;
  if (place?.output !== output) return;
  const controls = [...output.querySelectorAll("[data-key]")];
  const same = controls.find((each) => each.dataset.key === place.key);
  if (same && place.text !== undefined) {
    same.value = place.text;
    same.setSelectionRange(...place.selection);
    // Text that was typed before the redraw would otherwise raise no change.
    if (same.value !== same.defaultValue) same.dataset.pending = "";
  }
  (same ?? controls[0])?.focus({ preventScroll: true });
  place = null;
}

$(document).on("shiny:value", ({ target }) => {
  const active = document.activeElement;
  if (!target.contains(active)) return;
  place = { output: target, key: active.dataset.key };
  if (active.type === "text") place = { ...place, text: active.value, selection: [active.selectionStart, active.selectionEnd] };
});
for (const output of document.querySelectorAll(".shiny-html-output")) {
  new MutationObserver(() => output.childElementCount && restore(output)).observe(output, { childList: true });
}

$(document).on("shiny:connected", () => Shiny.setInputValue("tab", sessionStorage.getItem("tab") ?? ""));
$(document).on("shiny:disconnected", () => { document.getElementById("stopped").hidden = false; });
Shiny.addCustomMessageHandler("tab", ({ key }) => sessionStorage.setItem("tab", key));
// Parts of the work run side by side and end together, so the bar catches up by a little at each message.
Shiny.addCustomMessageHandler("advance", ({ done }) => {
  const bar = document.getElementById("advance");
  if (bar) bar.value = Math.min(done, bar.value + 0.08);
});
