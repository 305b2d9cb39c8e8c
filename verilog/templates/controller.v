{{- $top := less (len .Wires) 1 -}}
// Gait controller {{text .Network.Name}}: a binary neural network whose neurons all update at once.
// Written by ashinami from network.json. This file is yours to use in any way.
//
{{template "port table" .}}
//
{{- range $i, $name := .Network.Outputs}}
//   out[{{$i}}] is {{text $name}}
{{- end}}

{{template "preamble"}}

{{template "module" .}}
{{range $m, $mode := .Modes}}
    localparam [{{less $.ModeBits 1}}:0] {{.Constant}} = {{$.ModeBits}}'d{{$m}};
{{- end}}
    localparam [{{$top}}:0] RESET = {{.Reset}};  // the state {{.Network.Reset}}, which has bit 0 on the left

    reg [{{$top}}:0] state;
    assign out = state[{{less (len .Network.Outputs) 1}}:0];
{{range $i, $wire := .Wires}}{{if $wire}}
    wire {{$wire}} = state[{{$i}}];
{{- end}}{{end}}
{{- if .Majority}}

    function majority(input [2:0] votes);
        majority = (votes[0] & votes[1]) | (votes[0] & votes[2]) | (votes[1] & votes[2]);
    endfunction
{{- end}}
{{- with .TallyWidth}}

    function at_least(input integer quorum, input [{{less . 1}}:0] votes);
        reg [{{.}}:0] tally;  // bit k: at least k votes so far
        integer i;
        begin
            tally = 1;
            for (i = 0; i < {{.}}; i = i + 1)
                tally = tally | (tally << 1 & {{"{"}}{{less . -1}}{votes[i]}});
            at_least = |(tally >> quorum);
        end
    endfunction
{{- end}}
{{- with .SumWidth}}

    function [{{less $.SumBits 1}}:0] ones(input [{{less . 1}}:0] votes);
        integer i;
        begin
            ones = 0;
            for (i = 0; i < {{.}}; i = i + 1)
                ones = ones + {{"{"}}{{less $.SumBits 1}}'d0, votes[i]};
        end
    endfunction
{{- end}}
{{- if .Parts}}
{{range $i, $part := .Parts}}
    wire part_{{$i}} = {{$part}};
{{- end}}{{end}}
{{- range $m, $mode := .Modes}}

    // Mode {{$m}}: {{text .Name}}
{{- range .Orbit}}
    //   {{.}}
{{- end}}
    wire [{{$top}}:0] {{.Next}};
{{- range $i, $expression := .Expressions}}
    assign {{$mode.Next}}[{{$i}}] = {{$expression}};  // next {{text (index $.Network.Neurons $i)}}
{{- end}}
{{- end}}

    always @(posedge clk)
        if (rst)
            state <= RESET;
        else if (step)
            case (mode)
{{- range .Modes}}
                {{.Constant}}: state <= {{.Next}};
{{- end}}
                default: state <= state;
            endcase

endmodule

{{template "postamble"}}
