// A walker that learns caution, written by ashinami. This file is yours to use in any way.
//
// The learner comes to expect the hazard some time after the cue. While its response is high, and while
// the hazard lasts, the gait is {{text .SafeName}} whatever the mode. The ports are those of the two cores.

{{template "preamble"}}

module {{.Name}} (
    input  wire clk,
    input  wire rst,
    input  wire step,
    input  wire {{bits .ModeBits}} mode,
    input  wire tick,
    input  wire cue,
    input  wire hazard,
    output wire {{bits .Outputs}} out,
    output reg  cautious
);

    wire signed [15:0] cr;
    wire unused_busy;
    {{.Chip.Learner.Module}} learner (.clk(clk), .rst(rst), .tick(tick), .probe(1'b0), .cs(cue), .us(hazard), .cr(cr), .busy(unused_busy));

    always @(posedge clk) cautious <= !rst && (hazard || cr >= 16'sd{{.Threshold}});

    {{.Chip.Controller.Module}} controller (.clk(clk), .rst(rst), .step(step), .mode(cautious ? {{.ModeBits}}'d{{.Safe}} : mode), .out(out));

endmodule

{{template "postamble"}}
