{{define "port table" -}}
{{$w := .NameWidth -}}
//   {{printf "%-*s" $w "Port"}} Direction  Bits  Meaning
//   {{printf "%-*s" $w "clk"}} input         1  clock; everything happens on its rising edge
{{- range .Inputs}}
//   {{printf "%-*s input      %4d" $w .Name .Width}}  {{.Meaning}}
{{- end}}
{{- range .Outputs}}
//   {{printf "%-*s output     %4d" $w .Name .Width}}  {{.Meaning}}
{{- end}}
{{- end}}

{{define "module" -}}
module {{.Module}} (
    input  wire        clk
{{- range .Inputs}},
    input  wire {{printf "%-6s" .Range}} {{.Name}}
{{- end}}
{{- range .Outputs}},
    output wire {{printf "%-6s" .Range}} {{.Name}}
{{- end}}
);
{{- end}}

{{define "preamble" -}}
`default_nettype none
// Nothing here has a delay, so it goes with files of any timescale, or of none.
/* verilator lint_off TIMESCALEMOD */
{{- end}}

{{define "postamble" -}}
/* verilator lint_on TIMESCALEMOD */
`default_nettype wire
{{- end}}
