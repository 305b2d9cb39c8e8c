"use strict";
// The controller. Machine follows microcode.Machine, and Walker follows walk.Walker, to the bit.

class Machine {
  constructor(program, legs) {
    this.program = program;
    this.legs = legs;
    this.memory = Int16Array.from(program.Data);
    this.next = 0;
  }

  // run goes on until the program waits.
  run(ports) {
    const {Code: code, OpNames: names, FractionBits: bits} = this.program;
    const memory = this.memory;
    let acc = 0;
    let leg = 0;
    for (;;) {
      const [op, base, byLeg] = code[this.next];
      const address = base + byLeg * leg;
      this.next++;
      switch (names[op]) {
        case "LOAD": acc = memory[address]; break;
        case "STORE": memory[address] = acc; break;
        case "ADD": acc += memory[address]; break;
        case "SUBTRACT": acc -= memory[address]; break;
        case "MULTIPLY": acc = (acc * memory[address] + (1 << (bits - 1))) >> bits; break;
        case "AND": acc &= memory[address]; break;
        case "MIN": acc = Math.min(acc, memory[address]); break;
        case "MAX": acc = Math.max(acc, memory[address]); break;
        case "DOUBLE": acc <<= 1; break;
        case "FETCH": acc = memory[address + acc]; break;
        case "INPUT": acc = ports.input(address, leg); break;
        case "OUTPUT": ports.output(address, leg, acc); break;
        case "STEP": ports.step(acc); break;
        case "JUMP_UNLESS":
          if (acc <= 0) this.next = address;
          break;
        case "NEXT_LEG":
          leg = (leg + 1) % this.legs;
          if (leg > 0) this.next = address;
          break;
        case "WAIT":
          this.next = address;
          return;
      }
      acc = (acc << 16) >> 16; // wraps round to a signed word
    }
  }
}

class Walker {
  constructor(robot) {
    this.robot = robot;
    this.mode = 0;
    this.speed = robot.UsualSpeed;
    this.movement = robot.Movements.find(m => m.Key === " ");
    this.state = parseState(robot.Network.Reset);
    this.widths = robot.Servos.map(() => 0);
    this.machine = new Machine(robot.Program, robot.Legs.length);
    this.frame();
  }

  // frame works out the next pulses, and notes whether the network stepped.
  frame() {
    this.stepped = false;
    this.machine.run(this);
  }

  // press follows walk.Plan.Press, and returns whether the key means anything to the robot.
  press(key) {
    const movement = this.robot.Movements.find(m => m.Key === key.toLowerCase());
    if (movement) this.movement = movement;
    else if (/^\d$/.test(key) && Number(key) < this.robot.Walks.length) this.mode = Number(key);
    else if (key === "+") this.speed = Math.min(this.speed + 1, this.robot.Paces.length - 1);
    else if (key === "-") this.speed = Math.max(this.speed - 1, 0);
    else return false;
    return true;
  }

  input(number, leg) {
    const {Inputs: inputs, AxisShift: shift, Legs: legs} = this.robot;
    switch (number) {
      case inputs.mode: return this.mode;
      case inputs.forward: return this.movement.Forward << shift;
      case inputs.sideways: return this.movement.Sideways << shift;
      case inputs.turn: return this.movement.Turn << shift;
      case inputs.speed: return this.speed;
      case inputs.cautious: return 0;
      default: return Number(this.state[legs[leg].Output]);
    }
  }

  output(joint, leg, width) {
    this.widths[leg * this.robot.Body.Joints + joint] = width;
  }

  step(mode) {
    this.state = stepNetwork(this.robot.Network, mode, this.state);
    this.stepped = true;
  }
}
