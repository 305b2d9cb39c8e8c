// Conditioning core cue: RWDDM by forward Euler in fixed point.
// Written by ashinami from experiment.yaml. This file is yours to use in any way.
//
// It learns when each stimulus ends, and whether the US follows, from its pins alone.
// It is scaled for durations of 1 to 1 s, with alpha_t 0.1, alpha_v 0.1, sigma 0.3, noise 0 and reward 4.
//
//   Port    Direction  Bits  Meaning
//   clk     input         1  clock; everything happens on its rising edge
//   rst     input         1  synchronous reset, active high; it forgets everything
//   tick    input         1  high for one clock in every 0.002 s; the other inputs are read then
//   probe   input         1  while high, nothing is learned; tie it low if unused
//   cs      input         3  the conditioned stimuli
//   us      input         1  the US; it counts on a stimulus's last tick, or on the one after
//   cr      output       16  the response, signed, in units of 0.00190735
//   busy    output        1  high while it learns after a stimulus, and ignores ticks
//
//   cs[0] is C, whose signals end in _SC
//   cs[1] is e, whose signals end in _Se
//   cs[2] is u, whose signals end in _Su

`default_nettype none

module cue (
    input  wire        clk,
    input  wire        rst,
    input  wire        tick,
    input  wire        probe,
    input  wire [2:0]  cs,
    input  wire        us,
    output wire [15:0] cr,
    output wire        busy
);

    // One multiplier and one set of tables serve each stimulus in turn. SUM and STORE refresh the
    // response whenever a timer has moved. A stimulus that has ended is taken from PICK to NEXT.
    localparam [3:0] IDLE = 0, SUM = 1, STORE = 2, PICK = 3, WEIGH = 4, STRENGTHEN = 5, SLOPE = 6, NEXT = 7,
                     DIVIDE = 8, STEEPEN = 9;

    reg [2:0] on;      // the stimuli that are being timed
    reg [2:0] ending;  // those that have ended, and await learning
    reg rewarded;
    reg stale;  // the response is out of date
    reg [3:0] stage;
    reg [1:0] selected;
    reg [4:0] index;  // into the tables: the selected stimulus's X
    reg [4:0] step;
    reg signed [30:0] product;
    reg signed [27:0] response;

    // Each stimulus has a timer X, and a strength V in units of 4.165e-07.
    reg [4:0] x_SC;
    reg signed [27:0] v_SC;
    reg [4:0] x_Se;
    reg signed [27:0] v_Se;
    reg [4:0] x_Su;
    reg signed [27:0] v_Su;

    assign cr = response[27:12];
    assign busy = |ending;

    wire accepted = tick & ~busy;
    wire [2:0] ended = on & ~cs;
    wire idle = stage == IDLE;
    wire last = selected == 2'd2;
    wire [1:0] following = last ? 2'd0 : selected + 1'b1;
    wire signed [27:0] v = selected == 2'd0 ? v_SC
        : selected == 2'd1 ? v_Se
        : v_Su;

    wire [1:0] upcoming = stage == SUM ? following : selected;
    always @(posedge clk) index <= rst ? 5'd0 : upcoming == 2'd0 ? x_SC
        : upcoming == 2'd1 ? x_Se
        : x_Su;

    // The multiplier adds two products at once, a place at a time, from the lowest of 16.
    wire [3:0] place = step[4:1];
    wire second = step[0];
    wire [15:0] activation = {activation_table(index), 11'd0};
    wire weighs = activation[place];

    // ---- Timers ----
    //
    // On each tick Psi gains the slope A. X is the top of Psi, held still for the multiplier.

    localparam [27:0] FLOOR = 28'd1 << 16, CEILING = 28'd3 << 26;  // the threshold is 1 << 26
    reg [27:0] remainder;
    reg [26:0] quotient;
    reg overflow;
    reg [27:0] psi_SC;
    reg [26:0] a_SC;
    reg [27:0] psi_Se;
    reg [26:0] a_Se;
    reg [27:0] psi_Su;
    reg [26:0] a_Su;

    wire news = x_SC != psi_SC[27:23]
        || x_Se != psi_Se[27:23]
        || x_Su != psi_Su[27:23];

    wire [28:0] next_SC = {1'b0, psi_SC} + ({2'd0, a_SC} >> 8);
    always @(posedge clk) begin
        if (rst || !on[0]) psi_SC <= FLOOR;
        else if (accepted) psi_SC <= next_SC[28] || &next_SC[27:26] ? CEILING : next_SC[27:0];
        if (rst) x_SC <= 0;
        else if (idle) x_SC <= psi_SC[27:23];
    end

    wire [28:0] next_Se = {1'b0, psi_Se} + ({2'd0, a_Se} >> 8);
    always @(posedge clk) begin
        if (rst || !on[1]) psi_Se <= FLOOR;
        else if (accepted) psi_Se <= next_Se[28] || &next_Se[27:26] ? CEILING : next_Se[27:0];
        if (rst) x_Se <= 0;
        else if (idle) x_Se <= psi_Se[27:23];
    end

    wire [28:0] next_Su = {1'b0, psi_Su} + ({2'd0, a_Su} >> 8);
    always @(posedge clk) begin
        if (rst || !on[2]) psi_Su <= FLOOR;
        else if (accepted) psi_Su <= next_Su[28] || &next_Su[27:26] ? CEILING : next_Su[27:0];
        if (rst) x_Su <= 0;
        else if (idle) x_Su <= psi_Su[27:23];
    end

    // ---- Learning the slope ----
    //
    // A / Psi is found a bit at a time. If its first bit is set it is too large, and all are set.
    // The US is worth that times H, and A moves toward it at the rate alpha_t.

    wire [27:0] psi = selected == 2'd0 ? psi_SC
        : selected == 2'd1 ? psi_Se
        : psi_Su;
    wire [26:0] a = selected == 2'd0 ? a_SC
        : selected == 2'd1 ? a_Se
        : a_Su;
    wire [28:0] difference = {remainder, 1'b0} - {1'b0, psi};
    wire fits = remainder[27] || !difference[28];
    always @(posedge clk)
        if (rst)
            {remainder, quotient, overflow} <= 0;
        else if (stage == PICK && ending[selected])
            remainder <= {3'd0, a[26:2]};
        else if (stage == DIVIDE) begin
            remainder <= fits ? difference[27:0] : remainder << 1;
            if (step == 5'd4) overflow <= fits;
            quotient <= {quotient[25:0], fits || step != 5'd4 && overflow};
        end

    localparam [15:0] ALPHA_T = 16'd6554;
    wire rate = ALPHA_T[place];
    wire [27:0] reward = weighs ? {3'd0, quotient[26:2]} : 28'd0;
    wire [27:0] steeper = {1'b0, a} + product[28:1];
    always @(posedge clk)
        if (rst) begin
            a_SC <= 27'd34360;
            a_Se <= 27'd34360;
            a_Su <= 27'd34360;
        end else if (stage == STEEPEN) begin
            if (selected == 2'd0) a_SC <= steeper[27] ? 27'd0 : steeper[26:0];
            if (selected == 2'd1) a_Se <= steeper[27] ? 27'd0 : steeper[26:0];
            if (selected == 2'd2) a_Su <= steeper[27] ? 27'd0 : steeper[26:0];
        end

    // ---- Response and strength ----

    reg signed [27:0] term;
    always @* begin
        term = 0;
        if (stage == SUM) begin
            if (weighs && on[selected]) term = v;
        end else if (stage == SLOPE) begin
            if (rate) term = second ? ~{1'b0, a} : {1'b0, quotient};
        end else if (second) begin
            if (weighs) term = ~response;
        end else if (rewarded) begin
            term = reward;
        end
    end

    wire signed [30:0] earlier = (stage == SUM ? selected == 0 : !second) ? product >>> 1 : product;
    always @(posedge clk)
        if (!rst && (stage == SUM || stage == WEIGH || stage == SLOPE))
            product <= earlier + {{3{term[27]}}, term};
        else
            product <= 0;

    function signed [27:0] saturate(input [30:0] value);
        if (value[30:27] == 0 || &value[30:27])
            saturate = value[27:0];
        else
            saturate = {value[30], {27{~value[30]}}};
    endfunction

    // V changes by the product, rounded. The shift and the scale of the activations make up alpha_v.
    wire signed [30:0] change = product >>> 3;
    wire signed [27:0] grown = saturate({{3{v[27]}}, v} + {change[30], change[30:1]} + {30'd0, change[0]});

    always @(posedge clk)
        if (rst) begin
            v_SC <= 0;
            v_Se <= 0;
            v_Su <= 0;
        end else if (stage == STRENGTHEN) begin
            if (selected == 2'd0) v_SC <= grown;
            if (selected == 2'd1) v_Se <= grown;
            if (selected == 2'd2) v_Su <= grown;
        end

    // ---- Control ----

    always @(posedge clk)
        if (rst) begin
            {on, ending, rewarded, stale, selected, step, response} <= 0;
            stage <= IDLE;
        end else begin
            case (stage)
                IDLE:
                    if (news)
                        stale <= 1;
                    else if (stale) begin
                        stage <= SUM;
                        step <= {4'd11, 1'b0};
                        stale <= 0;
                    end else if (busy)
                        stage <= PICK;
                SUM: begin
                    selected <= following;
                    if (last) step[4:1] <= place + 1'b1;
                    if (last && &place) stage <= STORE;
                end
                STORE: begin
                    response <= saturate(product >>> 1);
                    stage <= IDLE;
                end
                PICK:
                    if (ending[selected]) begin
                        stage <= DIVIDE;
                        step <= 5'd4;
                    end else
                        stage <= NEXT;
                DIVIDE, WEIGH, SLOPE: begin
                    step <= step + 1'b1;
                    if (&step) stage <= stage == DIVIDE ? WEIGH : stage == WEIGH ? STRENGTHEN : STEEPEN;
                end
                STRENGTHEN: stage <= SLOPE;
                STEEPEN: stage <= NEXT;
                default: begin  // NEXT
                    selected <= following;
                    stage <= last ? IDLE : PICK;
                    if (last) begin
                        on <= on & ~ending;
                        ending <= 0;
                        stale <= 1;
                    end
                end
            endcase

            if (accepted && ended != 0 && !probe) begin
                ending <= ended;
                rewarded <= rewarded | us;
            end else if (accepted) begin
                on <= cs;
                rewarded <= us;
                if (on != cs) stale <= 1;
            end
        end

    // ---- Tables ----

    // The Gaussian of the timer about its threshold.
    //      0     1     2     5    10    17    24    28    28    24    17    10     5     2     1     0
    //      0     0     0     0     0     0     0     0     0     0     0     0     0     0     0     0
    function [4:0] activation_table(input [4:0] at);
        reg [31:0] plane;
        begin
            plane = 32'h0000542a;  activation_table[0] = plane[at];
            plane = 32'h00002814;  activation_table[1] = plane[at];
            plane = 32'h00001188;  activation_table[2] = plane[at];
            plane = 32'h00000bd0;  activation_table[3] = plane[at];
            plane = 32'h000007e0;  activation_table[4] = plane[at];
        end
    endfunction

endmodule

`default_nettype wire
