"use strict";
// Where the pulses take the robot, as in motion.Kinematics. X is forward and Y left, in millimetres, and angles are in
// radians.

const degree = Math.PI / 180;

const plus = (a, b) => ({X: a.X + b.X, Y: a.Y + b.Y});
const minus = (a, b) => ({X: a.X - b.X, Y: a.Y - b.Y});
const times = (a, factor) => ({X: a.X * factor, Y: a.Y * factor});
const dot = (a, b) => a.X * b.X + a.Y * b.Y;
const cross = (a, b) => a.X * b.Y - a.Y * b.X;
const norm = a => Math.hypot(a.X, a.Y);
const mean = points => times(points.reduce(plus), 1 / points.length);
const rotate = (a, angle) => plus(times(a, Math.cos(angle)), times({X: -a.Y, Y: a.X}, Math.sin(angle)));

// footOf is the forward kinematics of a leg, in the body's axes.
function footOf(robot, leg, widths) {
  const {Joints, Coxa, Femur, Tibia} = robot.Body;
  const {Hip, Outward, Across} = robot.Legs[leg];
  const angle = joint => {
    if (joint >= Joints) return 0;
    const i = leg * Joints + joint;
    return degree * (widths[i] - robot.Servos[i].Centre) / robot.Servos[i].PerDegree;
  };
  const [lift, swing, knee] = [0, 1, 2].map(angle);
  const radius = Coxa + Femur * Math.cos(lift) + Tibia * Math.sin(lift + knee);
  const direction = plus(times(Outward, Math.cos(swing)), times(Across, Math.sin(swing)));
  return {...plus(Hip, times(direction, radius)), Z: Femur * Math.sin(lift) - Tibia * Math.cos(lift + knee)};
}

// feetOf grounds the lowest feet, within a servo's sag or the rounding of its pulse.
function feetOf(robot, widths) {
  const {Femur, Tibia, Height} = robot.Body;
  const tolerance = Math.max(1, ...robot.Servos.map(s => (Femur + 2 * Tibia) * degree / Math.abs(s.PerDegree)));
  const belly = Math.min(10, Height / 4);
  const feet = robot.Legs.map((_, leg) => footOf(robot, leg, widths));
  const height = Math.max(belly, ...feet.map(foot => -foot.Z));
  return feet.map(foot => ({...foot, grounded: height + foot.Z <= tolerance}));
}

// rigidMotion returns the shift and the turn of the body that best keep the grounded feet still, by least squares.
function rigidMotion(before, after) {
  const planted = (_, leg) => before[leg].grounded && after[leg].grounded;
  const from = before.filter(planted);
  const to = after.filter(planted);
  if (from.length === 0) return {shift: {X: 0, Y: 0}, turn: 0};
  const fromCentre = mean(from);
  const toCentre = mean(to);
  const covariance = from.map((foot, i) => {
    const a = minus(to[i], toCentre);
    const b = minus(foot, fromCentre);
    return {X: dot(a, b), Y: cross(a, b)};
  }).reduce(plus);
  const leastCovariance = 1e-6; // feet in one place fix no angle
  const turn = norm(covariance) > leastCovariance ? Math.atan2(covariance.Y, covariance.X) : 0;
  return {shift: minus(fromCentre, rotate(toCentre, turn)), turn};
}

// convexHull is Andrew's monotone chain.
function convexHull(points) {
  const chain = ordered => {
    const corners = [];
    const turnsLeft = p => cross(minus(corners.at(-1), corners.at(-2)), minus(p, corners.at(-2))) > 0;
    for (const p of ordered) {
      while (corners.length >= 2 && !turnsLeft(p)) corners.pop();
      corners.push(p);
    }
    return corners.slice(0, -1);
  };
  const sorted = [...points].sort((a, b) => a.X - b.X || a.Y - b.Y);
  return [...chain(sorted), ...chain([...sorted].reverse())];
}

// Pose is where the body is on the floor, and where the feet are on the body.
class Pose {
  constructor(robot, widths) {
    this.robot = robot;
    this.position = {X: 0, Y: 0};
    this.heading = 0;
    this.feet = feetOf(robot, widths);
  }

  follow(widths) {
    const feet = feetOf(this.robot, widths);
    const {shift, turn} = rigidMotion(this.feet, feet);
    this.position = this.onFloor(shift);
    this.heading += turn;
    this.feet = feet;
  }

  // onFloor takes a point from the body's axes to the floor's.
  onFloor(point) {
    return plus(this.position, rotate(point, this.heading));
  }
}
