// Gait controller twice: a binary neural network whose neurons all update at once.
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

module twice (
    input  wire        clk,
    input  wire        rst,
    input  wire        step,
    input  wire        mode,
    output wire [2:0]  out
);

    localparam [0:0] MODE_synchronous = 1'd0;
    localparam [2:0] RESET = 3'b000;  // the state ---, which has bit 0 on the left

    reg [2:0] state;
    assign out = state[2:0];

    wire x_a = state[0];
    wire x_b = state[1];

    function [1:0] ones(input [2:0] votes);
        integer i;
        begin
            ones = 0;
            for (i = 0; i < 3; i = i + 1)
                ones = ones + {1'd0, votes[i]};
        end
    endfunction

    // Mode 0: synchronous
    wire [2:0] next_synchronous;
    assign next_synchronous[0] = x_b;  // next a
    assign next_synchronous[1] = ~x_a;  // next b
    assign next_synchronous[2] = ones({x_a, x_a, x_b}) == 2'd2;  // next c

    always @(posedge clk)
        if (rst)
            state <= RESET;
        else if (step)
            case (mode)
                MODE_synchronous: state <= next_synchronous;
                default: state <= state;
            endcase

endmodule

`default_nettype wire
