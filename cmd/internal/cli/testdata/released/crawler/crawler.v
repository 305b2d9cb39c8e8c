// Gait controller crawler: a binary neural network whose neurons all update at once.
// Written by ashinami from network.json. This file is yours to use in any way.
//
//   Port    Direction  Bits  Meaning
//   clk     input         1  clock; everything happens on its rising edge
//   rst     input         1  synchronous reset, active high; it needs no step
//   step    input         1  clock enable: one step for each rising edge while high
//   mode    input         1  the mode's number; an unused one holds the state
//   out     output        3  registered; 1 means +
//
//   out[0] is a
//   out[1] is b
//   out[2] is c

`default_nettype none

module crawler (
    input  wire        clk,
    input  wire        rst,
    input  wire        step,
    input  wire        mode,
    output wire [2:0]  out
);

    localparam [0:0] MODE_fast = 1'd0;
    localparam [0:0] MODE_slow = 1'd1;
    localparam [2:0] RESET = 3'b001;  // the state +--, which has bit 0 on the left

    reg [2:0] state;
    assign out = state[2:0];

    wire x_a = state[0];
    wire x_b = state[1];
    wire x_c = state[2];

    function majority(input [2:0] votes);
        majority = (votes[0] & votes[1]) | (votes[0] & votes[2]) | (votes[1] & votes[2]);
    endfunction

    // Mode 0: fast
    //   +--
    //   -+-
    //   --+
    wire [2:0] next_fast;
    assign next_fast[0] = ~x_a & ~x_b & x_c;  // next a
    assign next_fast[1] = majority({x_a, ~x_b, ~x_c});  // next b
    assign next_fast[2] = ~x_a & x_b & ~x_c;  // next c

    // Mode 1: slow
    //   +-+
    //   -+-
    wire [2:0] next_slow;
    assign next_slow[0] = ~x_a & x_b & ~x_c;  // next a
    assign next_slow[1] = x_a | ~x_b | x_c;  // next b
    assign next_slow[2] = ~x_a & x_b & ~x_c;  // next c

    always @(posedge clk)
        if (rst)
            state <= RESET;
        else if (step)
            case (mode)
                MODE_fast: state <= next_fast;
                MODE_slow: state <= next_slow;
                default: state <= state;
            endcase

endmodule

`default_nettype wire
