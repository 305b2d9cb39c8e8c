"use strict";
// What both panels use. A name from a spec enters the page only as textContent.

const byId = id => document.getElementById(id);
const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// The milliseconds for which a panel waits after a flip, so that it can be seen.
const flipHold = 1200;

// A state is a list of booleans, one for each neuron.
const parseState = signs => [...signs].map(sign => sign === "+");
const formatState = state => state.map(on => on ? "+" : "-").join("");
const stepNetwork = (network, mode, state) => network.Modes[mode].Rules.map(rule => fires(rule, state));

// A formula is a neuron's number, or [op, n, ...arguments]. The ops are at least n, exactly n, and not.
function fires(formula, state) {
  if (typeof formula === "number") return state[formula];
  const [op, n, ...args] = formula;
  const count = args.filter(arg => fires(arg, state)).length;
  return [count >= n, count === n, count === 0][op];
}

function addElement(parent, tag, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  element.textContent = text;
  parent.append(element);
  return element;
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

function addShape(parent, tag, attributes = {}, text = "") {
  const shape = addElement(parent, tag, text);
  setAttributes(shape, attributes);
  return shape;
}

function addButton(parent, name, press) {
  const button = addElement(parent, "button", name);
  button.onclick = press;
  return button;
}

// shorten fits a leg's name into a picture.
function shorten(name) {
  const most = 11;
  const letters = [...name];
  return letters.length > most ? letters.slice(0, most - 1).join("") + "…" : name;
}

function showNeurons(buttons, state, flipped) {
  buttons.forEach((button, i) => {
    button.setAttribute("aria-pressed", state[i]);
    button.classList.toggle("flipped", flipped.has(i));
  });
}

// toggle adds a member to a set, or removes it if it is there.
function toggle(set, member) {
  if (set.has(member)) set.delete(member);
  else set.add(member);
}
