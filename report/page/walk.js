"use strict";
// The panel in which the reader drives the robot.

class WalkPanel {
  constructor(robot) {
    this.robot = robot;
    this.flipped = new Set(); // since the network last stepped
    this.floor = new Floor(byId("floor"), robot, new Pose(robot, new Walker(robot).widths));
    this.addButtons();
    this.listen();
    this.restart();
  }

  addButtons() {
    const {Movements: movements, Network: network, Walks: walks} = this.robot;
    const addKey = (group, key, name) => {
      const button = addButton(byId(group), "", () => this.press(key));
      button.dataset.key = key;
      addElement(button, "kbd", key === " " ? "space" : key);
      button.append(" " + name);
      return button;
    };
    const keyboard = "qweasdz c"; // the pad's three rows
    this.movements = movements.map(({Key, Name}) => {
      const button = addKey("walk-movements", Key, Name);
      const place = keyboard.indexOf(Key);
      if (place >= 0) button.style.gridArea = `${1 + Math.floor(place / 3)} / ${1 + place % 3}`;
      return button;
    });
    this.modes = walks.map((_, i) => addKey("walk-modes", String(i), network.Modes[i].Name));
    addKey("walk-speeds", "-", "slower");
    addKey("walk-speeds", "+", "faster");
    this.pace = addElement(byId("walk-speeds"), "span");
    this.neurons = network.Neurons.map((name, i) => addButton(byId("walk-neurons"), name, () => this.flip(i)));
  }

  listen() {
    byId("walk-play").onclick = () => this.play(!this.playing);
    byId("walk-restart").onclick = () => this.restart();
    byId("walk").onkeydown = event => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const known = this.press(event.key);
      if (known) event.preventDefault();
    };
    // Space stops the robot, and must not also press the button that has the focus.
    byId("walk").onkeyup = event => {
      if (event.key === " ") event.preventDefault();
    };
  }

  restart() {
    const [gait, forward] = this.robot.Start;
    const moving = !prefersStillness();
    this.walker = new Walker(this.robot);
    this.pose = new Pose(this.robot, this.walker.widths);
    this.lit = this.walker.state;
    this.frames = 0;
    this.owed = 0; // milliseconds of the robot's time; it is negative while a flip is held
    this.flipped.clear();
    this.floor.clear();
    this.walker.press(gait);
    if (moving) this.walker.press(forward);
    this.play(moving);
  }

  // press returns whether the key means anything to the robot. One that does ends a pause.
  press(key) {
    const known = this.walker.press(key);
    if (known) this.play(true);
    return known;
  }

  flip(neuron) {
    this.walker.state[neuron] = !this.walker.state[neuron];
    this.lit = this.walker.state;
    toggle(this.flipped, neuron);
    this.owed = -flipHold;
    this.show();
  }

  play(on) {
    this.playing = on;
    cancelAnimationFrame(this.request);
    if (on) this.request = requestAnimationFrame(now => this.animate(now, now));
    this.show();
  }

  animate(now, before) {
    const longestGap = 100; // milliseconds; after more, as in a hidden tab, the robot does not catch up
    const frameTime = 1000 * this.robot.FrameTime;
    this.owed += Math.min(now - before, longestGap);
    while (this.owed >= frameTime) {
      this.owed -= frameTime;
      this.frame();
    }
    this.show();
    this.request = requestAnimationFrame(next => this.animate(next, now));
  }

  frame() {
    const before = formatState(this.walker.state);
    this.walker.frame();
    this.pose.follow(this.walker.widths);
    this.floor.record(this.pose.position);
    this.frames++;
    if (this.walker.stepped) this.flipped.clear();
    // A robot at rest steps its network in every frame. Only a state that lasts is lit, so the buttons do not flash.
    if (formatState(this.walker.state) === before) this.lit = this.walker.state;
  }

  show() {
    const {robot, walker} = this;
    this.floor.show(this.pose, this.flipped);
    this.movements.forEach((button, i) => button.setAttribute("aria-pressed", robot.Movements[i] === walker.movement));
    this.modes.forEach((button, i) => button.setAttribute("aria-pressed", i === walker.mode));
    showNeurons(this.neurons, this.lit, this.flipped);
    setText(this.pace, `× ${robot.Paces[walker.speed]}`);
    setText(byId("walk-play"), this.playing ? "Pause" : "Play");
    setText(byId("walk-status"), this.status());
  }

  status() {
    const {Network: network, Walks: walks, FrameTime: frameTime} = this.robot;
    const {mode, movement} = this.walker;
    if (this.flipped.size > 0) return `Flipped ${[...this.flipped].map(i => network.Neurons[i]).join(", ")}.`;
    if (!walks[mode] && movement.Key !== " ") return `Mode ${network.Modes[mode].Name} is a posture, and does not walk.`;
    return `${(this.frames * frameTime).toFixed(1)} s, and ${Math.round(norm(this.pose.position))} mm from the start.`;
  }
}

// setText leaves the same text alone, as replacing it under the pointer can lose a click.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
