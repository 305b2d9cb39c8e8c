// Self-checking test bench for {{.Name}}.v, written by ashinami. This file is yours to use in any way.
// It covers {{.Covers}}, and prints PASS or the first difference.
//
//   $ iverilog -o bench {{.BenchName}}.v {{.Name}}.v{{with .Uses}} {{.Name}}.v{{end}} && vvp bench

module {{.BenchName}};
    reg clk = 1'b0;
{{- range .Inputs}}
    reg {{with .Range}}{{.}} {{end}}{{.Name}};
{{- end}}
{{- range .Outputs}}
    wire {{with .Range}}{{.}} {{end}}{{.Name}};
{{- end}}

    {{.Module}} dut (.clk(clk){{range .Inputs}}, .{{.Name}}({{.Name}}){{end}}{{range .Outputs}}, .{{.Name}}({{.Name}}){{end}});

    // The fields of a vector, from the left, are: cycles{{range .Signals}}, {{.Name}}{{end}}.
    reg [{{less .Width 1}}:0] expected;
    integer cycles = 0;
    integer vectors = 0;

    task fail;
        begin
`ifdef __ICARUS__
            $finish_and_return(1);
`else
            $stop;
`endif
            #1;
        end
    endtask

    task compare(input early);
        begin
{{- range .Observed}}
            if ({{.Path}} !== expected{{.Bits}}) begin
                $display("FAIL: cycle %0d, vector %0d, %0s the edge: {{.Name}} is %b, the model gives %b",
                         early ? cycles + 1 : cycles, vectors, early ? "before" : "after", {{.Path}}, expected{{.Bits}});
                fail;
            end
{{- end}}
        end
    endtask

    // Holds the inputs for some cycles, and compares. A vector of no cycles sets the registers.
    task check(input [{{less .Width 1}}:0] vector);
        begin
            vectors = vectors + 1;
            if (vector{{.CycleBits}} == 0) begin
{{- range .State}}
                {{.Path}} <= vector{{.Bits}};
{{- end}}
                #1 expected = vector;
            end else begin
{{- range .Driven}}
                {{.Path}} = vector{{.Bits}};
{{- end}}
                #1 if (cycles > 0) compare(1'b1);  // nothing may change until the clock rises
                repeat (vector{{.CycleBits}}) begin
                    clk = 1'b0;
                    #1 clk = 1'b1;
                    #1 cycles = cycles + 1;
                end
                expected = vector;
                compare(1'b0);
                clk = 1'b0;
            end
        end
    endtask
{{if .Piped}}
    integer source, digit;
    reg [8*{{.Digits}}+7:0] text;
    reg [{{less .Width 1}}:0] line, watched, shown;
    reg changes;
{{end}}
    initial begin
{{- if .Piped}}
        source = 32'h8000_0000;  // standard input
        changes = $test$plusargs("changes") != 0;
`ifdef VERILATOR
        // Its $fscanf is slow, and limited in width.
        while ($fread(text, source) == {{plus .Digits 1}}) begin
            for (digit = 0; digit < {{.Digits}}; digit = digit + 1)
                line[4*digit +: 4] = text[8*digit+8 +: 4] + (text[8*digit+14] ? 4'd9 : 4'd0);
`else
        while ($fscanf(source, "%h", line) == 1) begin
`endif
            check(line);
            if (changes) begin
                watched = {{"{"}}{{range $i, $_ := .Watched}}{{if $i}}, {{end}}{{.Path}}{{end}}};
                if (vectors == 1 || watched !== shown)
                    $display("CHANGE %0d{{range .Watched}} %0d{{end}}", cycles{{range .Watched}}, $unsigned({{.Path}}){{end}});
                shown = watched;
            end
        end
{{- end}}
{{- range .Vectors}}
        check({{$.Width}}'h{{.}});
{{- end}}
        $display("PASS: %0d cycles", cycles);
        $finish;
    end
endmodule
