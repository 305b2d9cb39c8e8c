// Top level for board icebreaker, written by ashinami. This file is yours to use in any way.

`default_nettype none

module crawler_top (
    input  wire next_gait,  // on BTN1
    input  wire next_speed,  // on BTN2
    output wire servo_a_lift,  // on P1A1
    output wire servo_a_swing,  // on P1A2
    output wire servo_b_lift,  // on P1A3
    output wire servo_b_swing,  // on P1A4
    output wire servo_c_lift,  // on P1A7
    output wire servo_c_swing,  // on P1A8
    output wire led_step,  // on LED1
    output wire led_mode0,  // on LED2
    input  wire board_clk
);

    // ---- Clock, reset and time ----

    wire clk = board_clk;

    // Flip-flops hold their initial values when the FPGA is configured, so this counts once.
    reg [7:0] boot = 0;
    wire rst = !boot[7];
    always @(posedge clk) if (rst) boot <= boot + 1'b1;

    reg [13:0] millisecond_count;
    wire millisecond = millisecond_count == 14'd11999;
    always @(posedge clk) millisecond_count <= rst || millisecond ? 14'd0 : millisecond_count + 1'b1;

    // ---- Inputs: two flip-flops each against metastability, and some milliseconds against bounce ----

    reg [1:0] sync0;
    reg [5:0] steady0;
    reg is_next_gait;
    wire flips0 = sync0[1] != is_next_gait && steady0 > (is_next_gait ? 6'd5 : 6'd5);
    always @(posedge clk) begin
        sync0 <= {sync0[0], next_gait};
        if (rst || flips0 || sync0[1] == is_next_gait) steady0 <= 0;
        else if (millisecond) steady0 <= steady0 + 1'b1;
        is_next_gait <= !rst && (is_next_gait ^ flips0);
    end

    reg [1:0] sync1;
    reg [5:0] steady1;
    reg is_next_speed;
    wire flips1 = sync1[1] != is_next_speed && steady1 > (is_next_speed ? 6'd5 : 6'd5);
    always @(posedge clk) begin
        sync1 <= {sync1[0], next_speed};
        if (rst || flips1 || sync1[1] == is_next_speed) steady1 <= 0;
        else if (millisecond) steady1 <= steady1 + 1'b1;
        is_next_speed <= !rst && (is_next_speed ^ flips1);
    end

    // ---- Gait: one button takes the next mode, and one the next speed of 1, 2, 4 and 1/2 ----

    reg [0:0] mode;
    reg [1:0] speed;
    reg [8:0] waited;
    reg blink;
    wire step = waited >= 9'd500 >> speed;
    always @(posedge clk)
        if (rst) begin
            {mode, waited, blink} <= 0;
            speed <= 1;
        end else begin
            if (flips0 && !is_next_gait) mode <= mode == 1'd1 ? 1'd0 : mode + 1'b1;
            if (flips1 && !is_next_speed) speed <= speed + 1'b1;
            if (step) {waited, blink} <= {9'd0, !blink};
            else if (millisecond) waited <= waited + 1'b1;
        end

    wire [2:0] out;
    crawler controller (.clk(clk), .rst(rst), .step(step), .mode(mode), .out(out));

    // ---- Servos: a pulse every 20 ms, whose width changes only at the end of a frame ----

    reg [3:0] sliver_count;
    wire sliver = sliver_count == 4'd11;
    always @(posedge clk) sliver_count <= rst || sliver ? 4'd0 : sliver_count + 1'b1;
    reg [14:0] frame;
    wire frame_ends = sliver && frame == 15'd19999;
    always @(posedge clk)
        if (rst || frame_ends) frame <= 0;
        else if (sliver) frame <= frame + 1'b1;

    function [12:0] toward(input [12:0] from, input [12:0] to, input [12:0] slew);
        toward = from + slew < to ? from + slew : from > to + slew ? from - slew : to;
    endfunction

    reg [5:0] pulses;

    reg [12:0] width0;  // of servo_a_lift
    always @(posedge clk) begin
        if (rst) width0 <= 13'd1500;
        else if (frame_ends) width0 <= out[0] ? toward(width0, 13'd1700, 13'd100) : toward(width0, 13'd1300, 13'd100);
        pulses[0] <= !rst && frame < {2'd0, width0};
    end

    reg [12:0] width1;  // of servo_a_swing
    always @(posedge clk) begin
        if (rst) width1 <= 13'd1500;
        else if (frame_ends) width1 <= out[0] ? toward(width1, 13'd1700, 13'd100) : toward(width1, 13'd1300, 13'd100);
        pulses[1] <= !rst && frame < {2'd0, width1};
    end

    reg [12:0] width2;  // of servo_b_lift
    always @(posedge clk) begin
        if (rst) width2 <= 13'd1500;
        else if (frame_ends) width2 <= out[1] ? toward(width2, 13'd1700, 13'd100) : toward(width2, 13'd1300, 13'd100);
        pulses[2] <= !rst && frame < {2'd0, width2};
    end

    reg [12:0] width3;  // of servo_b_swing
    always @(posedge clk) begin
        if (rst) width3 <= 13'd1500;
        else if (frame_ends) width3 <= out[1] ? toward(width3, 13'd1700, 13'd100) : toward(width3, 13'd1300, 13'd100);
        pulses[3] <= !rst && frame < {2'd0, width3};
    end

    reg [12:0] width4;  // of servo_c_lift
    always @(posedge clk) begin
        if (rst) width4 <= 13'd1500;
        else if (frame_ends) width4 <= out[2] ? toward(width4, 13'd1700, 13'd100) : toward(width4, 13'd1300, 13'd100);
        pulses[4] <= !rst && frame < {2'd0, width4};
    end

    reg [12:0] width5;  // of servo_c_swing
    always @(posedge clk) begin
        if (rst) width5 <= 13'd1500;
        else if (frame_ends) width5 <= out[2] ? toward(width5, 13'd1700, 13'd100) : toward(width5, 13'd1300, 13'd100);
        pulses[5] <= !rst && frame < {2'd0, width5};
    end

    // ---- Pins ----

    assign servo_a_lift = pulses[0];
    assign servo_a_swing = pulses[1];
    assign servo_b_lift = pulses[2];
    assign servo_b_swing = pulses[3];
    assign servo_c_lift = pulses[4];
    assign servo_c_swing = pulses[5];
    assign led_step = blink;
    assign led_mode0 = mode[0];

endmodule

`default_nettype wire
