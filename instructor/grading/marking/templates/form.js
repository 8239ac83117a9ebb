const form = document.forms[0], { points, comment } = form.elements;
const boxes = [...form.querySelectorAll("[name=earned]")], ticks = [...form.querySelectorAll("[type=checkbox]")];
const usual = [...form.querySelectorAll("#usual button")];
const number = box => Number(box.value.replace(",", "."));
let sought = "";  // the end of the comment, by which the earlier ones are narrowed down
const fits = button => button.value.toLowerCase().includes(sought.toLowerCase());

function draw() {
  ticks.forEach((tick, i) => {
    tick.checked = boxes[i].value !== "" && number(boxes[i]) === number(tick);
    tick.indeterminate = !tick.checked && number(boxes[i]) > 0;
  });
  const sum = +boxes.reduce((sum, box) => sum + number(box), 0).toFixed(6);
  if (boxes.length) points.placeholder = boxes.some(box => box.value) && sum >= 0 ? sum : "";
  const isNew = !usual.some(fits);  // then all are shown, but Tab goes past them
  for (const button of usual) Object.assign(button, { hidden: !isNew && !fits(button), tabIndex: -isNew });
}

function changed(box) {
  if (box === comment) sought = comment.value.split("\n").at(-1);
  else if (box === points) boxes.forEach(each => { each.value = ""; });
  else if (box) points.value = "";
  unsaved = true;
  document.getElementById("saved").style.display = "none";
  draw();
}

function goTo(i) {
  const box = boxes[Math.max(i, 0)] ?? comment;
  box.focus();
  if (box !== comment) box.select();
}

form.oninput = ({ target }) => {
  const i = ticks.indexOf(target);
  if (i >= 0) boxes[i].value = target.checked ? target.value : boxes[i].defaultValue && "0";
  changed(target);
  if (i >= 0) goTo(i + 1);
};

form.onkeydown = event => {
  const i = Math.max(boxes.indexOf(event.target), ticks.indexOf(event.target));
  if (i < 0 || event.ctrlKey || event.metaKey) return;
  const typing = event.target.selectionStart > 0;  // Space after "1" must not make it full points
  if (event.key === " " && !typing) ticks[i].click();
  else if ([" ", "Enter", "ArrowDown"].includes(event.key)) goTo(i + 1);
  else if (event.key === "ArrowUp") goTo(i - 1);
  else return;
  event.preventDefault();
};

for (const button of usual) button.onclick = () => {
  const kept = comment.value.slice(0, comment.value.length - (fits(button) ? sought.length : 0)).trim();
  comment.value = `${kept}\n\n${button.value}\n\n`.trimStart();
  changed(comment);
  comment.focus();
};

form.onsubmit = () => { unsaved = false; };
onbeforeunload = event => { if (unsaved) event.preventDefault(); };
onkeydown = event => { if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit(); };
onpageshow = draw;
draw();
boxes[0]?.select();
if (points.value || !boxes.length) points.select();
