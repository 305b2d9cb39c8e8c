// A walker that learns caution, written by ashinami. This file is yours to use in any way.
//
// The learner comes to expect the hazard some time after the cue. While its response is high, and while
// the hazard lasts, the gait is {{text .SafeName}}. A hazard that is shorter than a step changes the next one.
// A robot that is parked stays so. The ports are those of the two cores.

{{template "preamble"}}

module {{.Name}} (
    input  wire clk,
    input  wire rst,
{{- range .Inputs}}
    input  wire {{with .Range}}{{.}} {{end}}{{.Name}},
{{- end}}
    input  wire tick,
    input  wire cue,
    input  wire hazard,
{{- range .Gait.Outputs}}
    output wire {{with .Range}}{{.}} {{end}}{{.Name}},
{{- end}}
    output wire cautious
);

    wire signed [15:0] cr;
    wire unused_busy;
    {{.Chip.Learner.Module}} learner (.clk(clk), .rst(rst), .tick(tick), .probe(1'b0), .cs(cue), .us(hazard), .cr(cr), .busy(unused_busy));

    reg warned;
    wire warns = hazard || cr >= 16'sd{{.Threshold}};
    always @(posedge clk) warned <= !rst && warns;
{{if .Chip.Robot}}
    assign cautious = warned;
    {{.Gait.Module}} robot (
        .clk(clk), .rst(rst), .cautious(cautious)
{{- range .Inputs}},
        .{{.Name}}({{.Name}})
{{- end}}
{{- range .Gait.Outputs}},
        .{{.Name}}({{.Name}})
{{- end}});
{{- else}}
    // A warning is owed a step, even if it is over before one comes.
    reg owed;
    always @(posedge clk) owed <= !rst && (warns && !warned || owed && !step);

    wire parked = 1'b0{{range .Postures}} || mode == {{$.ModeBits}}'d{{.}}{{end}};
    assign cautious = (warned || owed) && !parked;
    {{.Gait.Module}} controller (.clk(clk), .rst(rst), .step(step), .mode(cautious ? {{.ModeBits}}'d{{.Safe}} : mode), .out(out));
{{- end}}

endmodule

{{template "postamble"}}
