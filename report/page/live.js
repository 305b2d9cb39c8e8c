"use strict";
// The panel that steps a network.

// drawLegs and drawLamps return a function that shows a state, and which neurons were flipped.
function drawLegs(legs) {
  const picture = byId("legs");
  const longestName = Math.max(...legs.map(leg => [...shorten(leg.Name)].length));
  const spacing = Math.max(46, 8 * longestName);
  const length = spacing * (1 + Math.max(...legs.map(leg => leg.Row)));
  picture.setAttribute("viewBox", `-80 -86 ${length + 160} 172`);
  const shapes = legs.map(leg => {
    const x = spacing * (leg.Row + 0.5);
    const side = leg.Right ? 1 : -1;
    const shape = addShape(picture, "g", {class: "leg"});
    shape.style.transformOrigin = `${x}px ${14 * side}px`;
    addShape(shape, "line", {x1: x, y1: 16 * side, x2: x, y2: 54 * side});
    addShape(shape, "circle", {cx: x, cy: 56 * side, r: 5});
    addShape(picture, "text", {x, y: 75 * side}, shorten(leg.Name));
    return shape;
  });
  addShape(picture, "rect", {class: "body", y: -14, width: length, height: 28, rx: 14});
  addShape(picture, "path", {class: "arrow", d: `M${length + 14} 0h50m-9 -6l9 6l-9 6`});
  addShape(picture, "text", {x: length + 40, y: -16}, "forward");
  return (state, flipped) => legs.forEach((leg, i) => {
    shapes[i].classList.toggle("lifted", state[leg.Lift]);
    shapes[i].classList.toggle("flipped", flipped.has(leg.Lift) || flipped.has(leg.Swing));
    shapes[i].style.transform = `rotate(${state[leg.Swing] === leg.Right ? -18 : 18}deg)`;
  });
}

function drawLamps(names) {
  const lamps = names.map(name => addShape(byId("lamps"), "span", {class: "lamp"}, name));
  return (state, flipped) => lamps.forEach((lamp, i) => {
    lamp.classList.toggle("on", state[i]);
    lamp.classList.toggle("flipped", flipped.has(i));
  });
}

function runLivePanel({Network: network, Orbits: orbits, Legs: legs, Lamps: lamps}) {
  const stepTime = 500; // milliseconds
  const flipped = new Set(); // since the last step
  let state, mode, playing, timer;

  const showPicture = legs ? drawLegs(legs) : drawLamps(lamps);
  const modes = network.Modes.map((m, i) => addButton(byId("modes"), m.Name, () => choose(i)));
  const neurons = network.Neurons.map((name, i) => addButton(byId("neurons"), name, () => flip(i)));

  function show() {
    const signs = formatState(state);
    const place = orbits[mode].indexOf(signs);
    let status = place < 0 ? "is off orbit 1" : `is step ${place + 1} of orbit 1`;
    if (flipped.size > 0) status += ", after a flip of " + [...flipped].map(i => network.Neurons[i]).join(", ");
    byId("state").textContent = signs;
    byId("status").textContent = status;
    modes.forEach((button, i) => button.setAttribute("aria-pressed", i === mode));
    showNeurons(neurons, state, flipped);
    showPicture(state, flipped);
  }

  function schedule(delay) {
    clearTimeout(timer);
    if (playing) timer = setTimeout(step, delay);
  }

  function step() {
    state = stepNetwork(network, mode, state);
    flipped.clear();
    show();
    schedule(stepTime);
  }

  function choose(chosen) {
    mode = chosen;
    show();
  }

  function flip(neuron) {
    state[neuron] = !state[neuron];
    toggle(flipped, neuron);
    show();
    schedule(flipHold + stepTime);
  }

  function play(on) {
    playing = on;
    byId("play").textContent = on ? "Pause" : "Play";
    schedule(stepTime);
  }

  function reset() {
    state = parseState(network.Reset);
    flipped.clear();
    choose(0);
  }

  byId("play").onclick = () => play(!playing);
  byId("step").onclick = () => {
    play(false);
    step();
  };
  byId("reset").onclick = reset;
  reset();
  play(!prefersStillness());
}
