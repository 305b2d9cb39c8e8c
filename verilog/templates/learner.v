{{- $d := .Design}}{{$n := len .Suffixes}}{{$w := $d.StrengthBits}}{{$p := $d.ProductBits}}{{$s := $d.SelectBits -}}
// Conditioning core {{text $d.Name}}: RWDDM {{if $d.Automaton}}as an ergodic cellular automaton{{else}}by forward Euler in fixed point{{end}}.
// Written by ashinami from experiment.yaml. This file is yours to use in any way.
//
// It learns when each stimulus ends, and whether the US follows, from its pins alone.
// It is scaled for durations of {{$d.Shortest}} to {{$d.Longest}} s, with
{{- with .Parameters}} alpha_t {{.AlphaT}}, alpha_v {{.AlphaV}}, sigma {{.Sigma}}, noise {{.Noise}} and reward {{.Reward}}.{{end}}
//
{{template "port table" .}}
//
{{- range $i, $name := $d.Stimuli}}
//   cs[{{$i}}] is {{text $name}}, whose signals end in {{index $.Suffixes $i}}
{{- end}}

{{template "preamble"}}

{{template "module" .}}

    // One multiplier and one set of tables serve each stimulus in turn. SUM and STORE refresh the
    // response whenever a timer has moved. A stimulus that has ended is taken from PICK to NEXT.
    localparam {{bits $d.StageBits}} IDLE = 0, SUM = 1, STORE = 2, PICK = 3, WEIGH = 4, STRENGTHEN = 5, SLOPE = 6, NEXT = 7
{{- if $d.Euler}},
                     DIVIDE = 8, STEEPEN = 9{{end}};

    reg {{bits $n}} on;      // the stimuli that are being timed
    reg {{bits $n}} ending;  // those that have ended, and await learning
    reg rewarded;
    reg stale;  // the response is out of date
    reg {{bits $d.StageBits}} stage;
    reg {{bits $s}} selected;
    reg {{bits $d.TimerBits}} index;  // into the tables: the selected stimulus's X
    reg [4:0] step;
    reg signed {{bits $p}} product;
    reg signed {{bits $w}} response;
{{- if $d.Noisy}}
    reg {{bits $d.Generator.Bits}} random;
{{- end}}

    // Each stimulus has a timer X, and a strength V in units of {{printf "%.6g" $d.StrengthUnit}}.
{{- range .Suffixes}}
    reg {{bits $d.TimerBits}} x{{.}};
    reg signed {{bits $w}} v{{.}};
{{- end}}

    assign cr = {{if ge $w 16}}response[{{less $w 1}}:{{less $w 16}}]{{else}}{response, {{less 16 $w}}'d0}{{end}};
    assign busy = |ending;

    wire accepted = tick & ~busy;
    wire {{bits $n}} ended = on & ~cs;
    wire idle = stage == IDLE;
    wire last = selected == {{$s}}'d{{less $n 1}};
    wire {{bits $s}} following = last ? {{$s}}'d0 : selected + 1'b1;
    wire signed {{bits $w}} v = {{.Selected "v"}};

{{if gt $n 1}}    wire {{bits $s}} upcoming = stage == SUM ? following : selected;
{{end}}    always @(posedge clk) index <= rst ? {{$d.TimerBits}}'d0 : {{.Choose "upcoming" "x"}};

    // The multiplier adds two products at once, a place at a time, from the lowest of 16.
    wire [3:0] place = step[4:1];
    wire second = step[0];
    wire [15:0] activation = {activation_table(index), {{less 16 $d.TimerBits}}'d0};
    wire weighs = activation[place];

{{if $d.Automaton}}{{template "automaton" .}}{{else}}{{template "euler" .}}{{end}}

    // ---- Response and strength ----

    reg signed {{bits $w}} term;
    always @* begin
        term = 0;
        if (stage == SUM) begin
            if (weighs && {{.SelectedBit "on"}}) term = v;
{{- if $d.Euler}}
        end else if (stage == SLOPE) begin
            if (rate) term = second ? ~{1'b0, a} : {1'b0, quotient};
{{- end}}
        end else if (second) begin
            if (weighs) term = ~response;
        end else if (rewarded) begin
            term = reward;
        end
    end

    wire signed {{bits $p}} earlier = (stage == SUM ? selected == 0 : !second) ? product >>> 1 : product;
    always @(posedge clk)
        if (!rst && (stage == SUM || stage == WEIGH{{if $d.Euler}} || stage == SLOPE{{end}}))
            product <= earlier + {{extend "term" $w $p}};
        else
            product <= 0;

    function signed {{bits $w}} saturate(input {{bits $p}} value);
        if (value[{{less $p 1}}:{{less $w 1}}] == 0 || &value[{{less $p 1}}:{{less $w 1}}])
            saturate = value{{bits $w}};
        else
            saturate = {value[{{less $p 1}}], {{"{"}}{{less $w 1}}{~value[{{less $p 1}}]}}};
    endfunction

    // V changes by the product, rounded. The shift and the scale of the activations make up alpha_v.
    wire signed {{bits $p}} change = product >>> {{$d.RateShift}};
    wire signed {{bits $w}} grown = saturate({{extend "v" $w $p}} + {change[{{less $p 1}}], change[{{less $p 1}}:1]} + {{"{"}}{{less $p 1}}'d0, change[0]});

    always @(posedge clk)
        if (rst) begin
{{- range .Suffixes}}
            v{{.}} <= 0;
{{- end}}
        end else if (stage == STRENGTHEN) begin
{{- range $i, $_ := .Suffixes}}
            if (selected == {{$s}}'d{{$i}}) v{{.}} <= grown;
{{- end}}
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
                        step <= {4'd{{less 16 $d.TimerBits}}, 1'b0};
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
{{- if $d.Automaton}}
                PICK: stage <= {{.SelectedBit "ending"}} ? WEIGH : NEXT;
                WEIGH: begin
                    step <= step + 1'b1;
                    if (&step) stage <= STRENGTHEN;
                end
                STRENGTHEN: stage <= SLOPE;
                SLOPE: if (closed) stage <= NEXT;
{{- else}}
                PICK:
                    if ({{.SelectedBit "ending"}}) begin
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
{{- end}}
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
    {{table "activation_table" $d.TimerBits $d.Activations}}
{{- if $d.Automaton}}{{template "automaton tables" .}}{{end}}

endmodule

{{template "postamble"}}
