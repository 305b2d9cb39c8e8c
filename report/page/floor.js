"use strict";
// The picture of the robot on the floor. It keeps the body in the middle, and the floor's X points up the page.

class Floor {
  static half = 190; // of the picture's side, in its own units

  constructor(picture, robot, pose) {
    const half = Floor.half;
    const hips = robot.Legs.map(leg => leg.Hip);
    this.robot = robot;
    this.reach = Math.max(...[...pose.feet, ...hips].map(norm)) + robot.Body.Stride / 2;
    this.scale = 0.66 * half / this.reach;
    this.square = roundLength(this.reach / 3);
    this.clear();
    this.stance = pose.feet;
    // A body with its hips in a line still needs a width.
    const pad = this.reach / 16;
    const corners = hips.flatMap(hip => [0, 1, 2, 3].map(i => plus(hip, rotate({X: pad, Y: pad}, i * Math.PI / 2))));
    this.outline = convexHull(corners);

    picture.setAttribute("viewBox", `${-half} ${-half} ${2 * half} ${2 * half}`);
    this.grid = addShape(picture, "path", {class: "grid"});
    this.body = addShape(picture, "polygon", {class: "body"});
    this.support = addShape(picture, "polygon", {class: "support"});
    this.track = addShape(picture, "polyline", {class: "track"});
    this.legs = robot.Legs.map(leg => {
      const group = addShape(picture, "g", {class: "leg"});
      const line = addShape(group, "line");
      const foot = addShape(group, "circle", {r: 5});
      const name = addShape(picture, "text", {}, shorten(leg.Name));
      return {group, line, foot, name};
    });
    this.arrow = addShape(picture, "path", {class: "arrow"});
    this.forward = addShape(picture, "text", {}, "forward");
    this.drawScale(picture);
  }

  drawScale(picture) {
    const length = this.square * this.scale;
    const left = 12 - Floor.half;
    const y = Floor.half - 14;
    addShape(picture, "path", {class: "arrow", d: `M${left} ${y - 4}v4h${length}v-4`});
    addShape(picture, "text", {x: left + length + 8, y: y - 2, "text-anchor": "start"}, `${this.square} mm`);
  }

  // record extends the track, and forgets its oldest part.
  record(position) {
    const leastMove = 2 / this.scale;
    const mostPoints = 2000;
    if (this.trail.length > 0 && norm(minus(position, this.trail.at(-1))) < leastMove) return;
    this.trail.push(position);
    if (this.trail.length > mostPoints) this.trail.shift();
  }

  clear() {
    this.trail = [];
  }

  show(pose, flipped) {
    const fromFloor = p => ({x: (pose.position.Y - p.Y) * this.scale, y: (pose.position.X - p.X) * this.scale});
    const fromBody = p => fromFloor(pose.onFloor(p));
    const list = places => places.map(({x, y}) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");

    this.showGrid(fromFloor({X: 0, Y: 0}));
    this.track.setAttribute("points", list([...this.trail, pose.position].map(fromFloor)));
    this.support.setAttribute("points", list(convexHull(pose.feet.filter(foot => foot.grounded)).map(fromBody)));
    this.body.setAttribute("points", list(this.outline.map(fromBody)));
    this.legs.forEach(({group, line, foot, name}, i) => {
      const leg = this.robot.Legs[i];
      const hip = fromBody(leg.Hip);
      const toe = fromBody(pose.feet[i]);
      group.classList.toggle("lifted", !pose.feet[i].grounded);
      group.classList.toggle("flipped", flipped.has(leg.Output));
      setAttributes(line, {x1: hip.x, y1: hip.y, x2: toe.x, y2: toe.y});
      setAttributes(foot, {cx: toe.x, cy: toe.y});
      const clearance = this.robot.Body.Stride / 2 + 18 / this.scale;
      setAttributes(name, fromBody(plus(this.stance[i], times(leg.Outward, clearance))));
    });

    const nose = Math.max(...this.outline.map(p => p.X));
    const ahead = (along, aside) => fromBody({X: nose + along / this.scale, Y: aside / this.scale});
    const shaft = list([ahead(0, 0), ahead(34, 0)]);
    const head = list([ahead(25, 6), ahead(34, 0), ahead(25, -6)]);
    this.arrow.setAttribute("d", `M${shaft}M${head}`);
    // The word is level, so it needs more room when the arrow is too.
    setAttributes(this.forward, ahead(46 + 18 * Math.abs(Math.sin(pose.heading)), 0));
  }

  // showGrid draws lines a square apart, through the floor's origin.
  showGrid(origin) {
    const half = Floor.half;
    const side = this.square * this.scale;
    const lines = Math.ceil(half / side);
    let path = "";
    for (let i = -lines; i <= lines; i++) {
      path += `M${origin.x % side + i * side} ${-half}V${half}M${-half} ${origin.y % side + i * side}H${half}`;
    }
    this.grid.setAttribute("d", path);
  }
}

// roundLength returns the least of 1, 2 or 5 times a power of ten that covers a length.
function roundLength(length) {
  const power = 10 ** Math.floor(Math.log10(length));
  return power * [1, 2, 5, 10].find(factor => factor * power >= length);
}
