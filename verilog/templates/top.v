{{- define "strobe"}}{{$name := index . 0}}{{$last := less (index . 1) 1}}{{$w := width $last}}
    reg {{bits $w}} {{$name}}_count;
    wire {{$name}} = {{$name}}_count == {{$w}}'d{{$last}};
    always @(posedge clk) {{$name}}_count <= rst || {{$name}} ? {{$w}}'d0 : {{$name}}_count + 1'b1;
{{- end}}
{{- $p := .Pinout -}}
// Top level for board {{text $p.Name}}, written by ashinami. This file is yours to use in any way.

{{template "preamble"}}

module {{.Name}} (
{{- range $p.Inputs}}
    input  wire {{.Name}},  // on {{text .Label}}
{{- end}}
{{- with $p.Serial}}
    input  wire {{.Name}},  // on {{text .Label}}
{{- end}}
{{- range .Driven}}
    output wire {{.Name}},  // on {{text .Label}}
{{- end}}
    input  wire board_clk
);

    // ---- Clock, reset and time ----
{{if $p.Halvings}}
    reg {{bits $p.Halvings}} divider;
    initial divider = 0;
    always @(posedge board_clk) divider <= divider + 1'b1;
    wire clk = divider[{{less $p.Halvings 1}}];
{{- else}}
    wire clk = board_clk;
{{- end}}

    // Flip-flops hold their initial values when the FPGA is configured, so this counts once.
    reg [7:0] boot;
    initial boot = 0;
    wire rst = !boot[7];
    always @(posedge clk) if (rst) boot <= boot + 1'b1;
{{template "strobe" list "millisecond" .Millisecond}}

    // ---- Inputs: two flip-flops each against metastability, and some milliseconds against bounce ----
{{- range $i, $in := $p.Inputs}}

    reg [1:0] sync{{$i}};
    reg [5:0] steady{{$i}};
    reg is_{{.Name}};
    wire flips{{$i}} = sync{{$i}}[1] != is_{{.Name}} && steady{{$i}} > (is_{{.Name}} ? 6'd{{$.Hold .Name}} : 6'd5);
    always @(posedge clk) begin
        sync{{$i}} <= {sync{{$i}}[0], {{if .ActiveLow}}!{{end}}{{.Name}}};
        if (rst || flips{{$i}} || sync{{$i}}[1] == is_{{.Name}}) steady{{$i}} <= 0;
        else if (millisecond) steady{{$i}} <= steady{{$i}} + 1'b1;
        is_{{.Name}} <= !rst && (is_{{.Name}} ^ flips{{$i}});
    end
{{- end}}
{{- if .Learner}}{{$n := len .Stimuli}}

    // ---- Learning ----
    //
    // The US ends a trial even if a stimulus stays on. A stimulus is released late, so a US just after it counts.
{{template "strobe" list "tick" .Tick}}
    wire {{bits $n}} held;
{{- range $i, $_ := .Stimuli}}
    assign held[{{$i}}] = is_{{.}};
{{- end}}
    reg {{bits $n}} spent;
    wire {{bits $n}} cs = is_{{.US}} ? {{$n}}'d0 : held & ~spent;
    always @(posedge clk) spent <= held & ~cs;
{{- end}}
{{- if .Robot}}{{template "remote" .}}
{{- else if .Controller}}{{$w := width (plus .Step .Step)}}

    // ---- Gait: one button takes the next mode, and one the next speed of 1, 2, 4 and 1/2 ----

    reg {{bits .ModeBits}} mode;
    reg [1:0] speed;
    reg {{bits $w}} waited;
    reg blink;
    wire step = waited >= {{$w}}'d{{plus .Step .Step}} >> speed;
    always @(posedge clk)
        if (rst) begin
            {mode, waited, blink} <= 0;
            speed <= 1;
        end else begin
            if (flips0 && !is_next_gait) mode <= mode == {{.ModeBits}}'d{{less .Modes 1}} ? {{.ModeBits}}'d0 : mode + 1'b1;
            if (flips1 && !is_next_speed) speed <= speed + 1'b1;
            if (step) {waited, blink} <= {{"{"}}{{$w}}'d0, !blink};
            else if (millisecond) waited <= waited + 1'b1;
        end

    wire {{bits .Outputs}} out;
{{- if .Learner}}{{$cautious := "unused_cautious"}}{{if .Lights "led_caution"}}{{$cautious = "cautious"}}{{end}}
    wire {{$cautious}};
    {{.Controller.Name}}_walker walker (.clk(clk), .rst(rst), .step(step), .mode(mode), .tick(tick), .cue(cs), .hazard(is_hazard), .out(out), .cautious({{$cautious}}));
{{- else}}
    {{.Controller.Module}} controller (.clk(clk), .rst(rst), .step(step), .mode(mode), .out(out));
{{- end}}
{{- else}}

    wire signed [15:0] cr;
    wire unused_busy;
    {{.Learner.Module}} learner (.clk(clk), .rst(rst), .tick(tick), .probe(1'b0), .cs(cs), .us(is_us), .cr(cr), .busy(unused_busy));

    // The response pin is high for the share of clocks that cr is of 32768.
    reg [15:0] density;
    wire response_pulse = density[15];
    always @(posedge clk) density <= rst ? 16'd0 : {1'b0, density[14:0]} + (cr[15] ? 16'd0 : cr);
{{- end}}

    // ---- Pins ----
{{range .Driven}}
    assign {{.Name}} = {{if .ActiveLow}}!({{index $.Drives .Name}}){{else}}{{index $.Drives .Name}}{{end}};
{{- end}}

endmodule

{{template "postamble"}}
