{{define "euler"}}
{{- $d := .Design}}{{$e := $d.Euler}}{{$top := less 28 $d.TimerBits}}    // ---- Timers ----
    //
    // On each tick Psi gains the slope A. X is the top of Psi, held still for the multiplier.

    localparam [27:0] FLOOR = 28'd1 << 16, CEILING = 28'd3 << 26;  // the threshold is 1 << 26
    reg [27:0] remainder;
    reg [26:0] quotient;
    reg overflow;
{{- range .Suffixes}}
    reg [27:0] psi{{.}};
    reg [26:0] a{{.}};
{{- end}}

    wire news = {{range $i, $_ := .Suffixes}}{{if $i}}
        || {{end}}x{{.}} != psi{{.}}[27:{{$top}}]{{end}};
{{- if $d.Noisy}}

    // Psi is kicked up or down with a chance in proportion to A, which makes it diffuse.
    localparam [28:0] KICK = 29'd{{$e.Kick}};
    always @(posedge clk)
        if (rst)
            random <= {{$d.Generator.Bits}}'h{{seed}};
        else if (accepted)
            random <= {random[15:0], {{range $i, $tap := $d.Generator.Taps}}{{if $i}} ^ {{end}}random[{{less $tap 1}}:{{less $tap 16}}]{{end}}};
{{- end}}
{{- range $i, $_ := .Suffixes}}

{{if $d.Noisy}}    wire [28:0] kick{{.}} = random[11:0] >= a{{.}}[26:15] ? 29'd0 : random[{{plus $i 12}}] ? -KICK : KICK;
{{end}}    wire [28:0] next{{.}} = {1'b0, psi{{.}}} + ({2'd0, a{{.}}} >> {{$e.SlopeShift}}){{if $d.Noisy}} + kick{{.}}{{end}};
    always @(posedge clk) begin
        if (rst || !on[{{$i}}]{{if $d.Noisy}} || accepted && (next{{.}}[28] || next{{.}}[27:16] == 0){{end}}) psi{{.}} <= FLOOR;
        else if (accepted) psi{{.}} <= {{if not $d.Noisy}}next{{.}}[28] || {{end}}&next{{.}}[27:26] ? CEILING : next{{.}}[27:0];
        if (rst) x{{.}} <= 0;
        else if (idle) x{{.}} <= psi{{.}}[27:{{$top}}];
    end
{{- end}}

    // ---- Learning the slope ----
    //
    // A / Psi is found a bit at a time. If its first bit is set it is too large, and all are set.
    // The US is worth that times H, and A moves toward it at the rate alpha_t.

    wire [27:0] psi = {{.Selected "psi"}};
    wire [26:0] a = {{.Selected "a"}};
    wire [28:0] difference = {remainder, 1'b0} - {1'b0, psi};
    wire fits = remainder[27] || !difference[28];
    always @(posedge clk)
        if (rst)
            {remainder, quotient, overflow} <= 0;
        else if (stage == PICK && {{.SelectedBit "ending"}})
            remainder <= {3'd0, a[26:2]};
        else if (stage == DIVIDE) begin
            remainder <= fits ? difference[27:0] : remainder << 1;
            if (step == 5'd4) overflow <= fits;
            quotient <= {quotient[25:0], fits || step != 5'd4 && overflow};
        end

    localparam [15:0] ALPHA_T = 16'd{{$e.Rate}};
    wire rate = ALPHA_T[place];
    wire [27:0] reward = weighs ? {3'd0, quotient[26:2]} : 28'd0;
    wire [27:0] steeper = {1'b0, a} + product[28:1];
    always @(posedge clk)
        if (rst) begin
{{- range .Suffixes}}
            a{{.}} <= 27'd{{$e.InitialA}};
{{- end}}
        end else if (stage == STEEPEN) begin
{{- range $i, $_ := .Suffixes}}
            if (selected == {{$d.SelectBits}}'d{{$i}}) a{{.}} <= steeper[27] ? 27'd0 : steeper[26:0];
{{- end}}
        end
{{- end}}
