{{define "automaton"}}
{{- $d := .Design}}{{$a := $d.Automaton}}{{$n := len .Suffixes}}{{$f := $a.FractionBits}}{{$y := $a.YBits}}
{{- $l := .LogarithmBits}}{{$pb := $a.PrescalerBits}}{{$w := $d.StrengthBits}}    // ---- Timers ----
    //
    // The switch signal is the carry of a phase accumulator, so it never settles into step with the
    // dividers. Y is the logarithm of a timer's slope. Its octave picks one of the switch's halvings,
    // and its fraction picks F_X: the divider P counts that many of those pulses, and then X steps.

    reg [7:0] phase;
    reg {{bits $pb}} prescaler;
    reg {{bits $n}} due;  // X is to step as soon as the multiplier is idle
{{- range .Suffixes}}
    reg {{bits $a.DividerBits}} p{{.}};
    reg {{bits $y}} y{{.}};
    reg [3:0] q{{.}};
{{- end}}

    wire closed;
    wire news = |due;
    wire [8:0] turned = {1'b0, phase} + 9'd{{phaseStep}};
    wire pulse = turned[8];
    wire {{bits $a.Octaves}} switches = {{"{"}}{{$a.Octaves}}{accepted & pulse}} & {
        1'b1{{range $h := less $a.Octaves 1}}, {{if eq (modulo $h 5) 4}}
        {{end}}&prescaler[{{$h}}:0]{{end}}};

    always @(posedge clk)
        if (rst)
            {phase, prescaler} <= 0;
        else if (stage == STRENGTHEN)
            prescaler <= 0;
        else if (accepted || stage == SLOPE && !closed) begin
            phase <= turned[7:0];
            if (pulse) prescaler <= prescaler + 1'b1;
        end
{{- if $d.Noisy}}

    // X steps down now and then, at random, which makes it diffuse.
    always @(posedge clk)
        if (rst)
            random <= {{$d.Generator.Bits}}'h{{seed}};
        else if (!idle)
            random <= {random[{{less $d.Generator.Bits 2}}:0], {{range $i, $tap := $d.Generator.Taps}}{{if $i}} ^ {{end}}random[{{less $tap 1}}]{{end}}};
{{- end}}
{{- range $i, $_ := .Suffixes}}

    wire switch{{.}} = switches[y{{.}}[{{less $y 1}}:{{$f}}]];
    wire fires{{.}} = switch{{.}} && p{{.}} == field_x(y{{.}}{{bits $f}});
{{- if $d.Noisy}}
    wire rises{{.}} = {{$.RandomByte $i}} < 8'd{{$a.Rise}};
{{- end}}
    always @(posedge clk)
        if (rst || !on[{{$i}}])
            {x{{.}}, p{{.}}, due[{{$i}}]} <= 0;
        else begin
            if (fires{{.}}) p{{.}} <= 0;
            else if (switch{{.}}) p{{.}} <= p{{.}} + 1'b1;
            due[{{$i}}] <= fires{{.}} || due[{{$i}}] && !idle;
{{- if $d.Noisy}}
            if (idle && due[{{$i}}] && (rises{{.}} ? ~&x{{.}} : |x{{.}})) x{{.}} <= x{{.}} + {{"{{"}}{{less $d.TimerBits 1}}{~rises{{.}}}}, 1'b1};
{{- else}}
            if (idle && due[{{$i}}] && ~&x{{.}}) x{{.}} <= x{{.}} + 1'b1;
{{- end}}
        end
{{- end}}

    // ---- Learning the slope ----
    //
    // For a window of pulses, the divider Q counts to F_Y and then Y steps. Q is kept between trials,
    // so an error too small for one step still adds up. The timers stand still meanwhile, and their
    // prescaler measures the window.

    wire {{bits $y}} y = {{.Selected "y"}};
    wire [3:0] q = {{.Selected "q"}};
    wire down;
    wire {{bits .WindowBits}} window;
    wire [3:0] wait_for;
    assign {down, window, wait_for} = field_y(index);
    wire [{{$pb}}:0] elapsed = {prescaler, 1'b1};
    assign closed = elapsed[window];

    wire moves = q >= wait_for;
    wire at_limit = y == (down ? {{$y}}'d0 : {{$y}}'d{{$a.TopY}});
    wire {{bits $y}} moved = y + {{"{{"}}{{less $y 1}}{down}}, 1'b1};
    always @(posedge clk)
        if (rst) begin
{{- range .Suffixes}}
            {y{{.}}, q{{.}}} <= {{"{"}}{{$y}}'d{{$a.InitialY}}, 4'd0};
{{- end}}
        end else if (stage == SLOPE && !closed && pulse) begin
{{- range $i, $_ := .Suffixes}}
            if (selected == {{$d.SelectBits}}'d{{$i}}) begin
                q{{.}} <= moves ? 4'd0 : q + 1'b1;
                if (moves && !at_limit) y{{.}} <= moved;
            end
{{- end}}
        end

    // The US is worth x H A / Psi. Its logarithm is Y plus a function of X. A table raises 2 to the
    // fraction of that, and the whole part is the place at which it joins the product.
    wire {{bits $l}} logarithm = {{"{"}}{{less $l $y}}'d0, y} + reward_table(index);
    wire {{bits (plus $f 4)}} exponent = logarithm[{{less $l 2}}:{{plus $f 4}}] != 0 ? ~{{plus $f 4}}'d0 : logarithm{{bits (plus $f 4)}};
    wire joins = !logarithm[{{less $l 1}}] && exponent[{{plus $f 3}}:{{$f}}] == place;
    wire {{bits $w}} reward = joins ? {1'b0, power_table(exponent{{bits $f}}), {{less $w 9}}'d0} : {{$w}}'d0;
{{- end}}

{{define "automaton tables"}}{{$a := .Design.Automaton}}

    // F_X, by the fraction of Y.
    {{table "field_x" $a.DividerBits $a.FieldX}}

    // F_Y, by X: a direction, a window of 2^(n-1) pulses or none, and the count that Q waits for.
    {{table "field_y" (plus .WindowBits 5) .FieldY}}

    // The logarithm of x H / Psi, by X, in two's complement.
    {{table "reward_table" .LogarithmBits $a.Rewards}}

    // Two to the power of a fraction.
    {{table "power_table" 8 $a.Powers}}
{{- end}}
