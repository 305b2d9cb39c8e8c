{{- $p := .Program -}}
// Walking controller {{.Name}}, written by ashinami. This file is yours to use in any way.
//
// The network in {{.Rhythm.Name}}.v says which legs are lifted. This module gives each foot a path and each joint an
// angle, once in every frame of 20 ms. That takes at most {{$p.Clocks}} clocks, during which the widths change.
//
// The control law is a short program for a 16-bit accumulator, which is listed at the end with its source. A fraction
// has {{.FractionBits}} bits after the point. The program and its data are meant for block RAM.
//
{{template "port table" .}}

{{template "preamble"}}

{{template "module" .}}

    localparam [3:0]
{{- range $i, $_ := .Ops}}{{if $i}},{{end}}{{if not (modulo $i 8)}}
       {{end}} {{.}} = {{$i}}{{end}};

    // An instruction is read from the code, then its word from the data, and then it is carried out.
    localparam [2:0] READ_CODE = 0, READ_DATA = 1, EXECUTE = 2, MULTIPLYING = 3, ROUNDED = 4, WAITING = 5;
    reg [2:0] stage;

    reg {{bits (plus .AddressBits 5)}} code [0:{{less (len $p.Code) 1}}];
    reg {{bits .CodeBits}} counter;
    reg {{bits (plus .AddressBits 5)}} instruction;
    wire [3:0] op = instruction[{{plus .AddressBits 4}}:{{plus .AddressBits 1}}];
    wire by_leg = instruction[{{.AddressBits}}];
    wire {{bits .AddressBits}} field = instruction{{bits .AddressBits}};
    always @(posedge clk) if (stage == READ_CODE) instruction <= code[counter];

    reg signed [15:0] accumulator;
    reg {{bits .LegBits}} leg;
    wire executes = stage == EXECUTE && !rst;

    reg [15:0] data [0:{{less (len $p.Data) 1}}];
    reg signed [15:0] word;
    wire {{bits .DataBits}} index = op == FETCH ? accumulator{{bits .DataBits}} : by_leg ? {{"{"}}{{less .DataBits .LegBits}}'d0, leg} : {{.DataBits}}'d0;
    wire {{bits .DataBits}} address = field{{bits .DataBits}} + index;
    always @(posedge clk)
        if (executes && op == STORE) data[address] <= accumulator;
        else if (stage == READ_DATA) word <= data[address];

    // ---- The network ----

    wire steps = executes && op == STEP;
    {{.Rhythm.Module}} rhythm (.clk(clk), .rst(rst), .step(steps), .mode(accumulator{{bits .ModeBits}}), .out(out));
    wire {{bits .LegPlaces}} lifted;
{{- range $i, $_ := .Lifted}}
    assign lifted[{{$i}}] = {{.}};
{{- end}}

    // ---- Inputs ----
{{if .Cautious}}
    // However briefly cautious was high, the program sees it.
    reg alarmed;
    always @(posedge clk) alarmed <= !rst && (cautious || alarmed && !(executes && op == INPUT && field[2:0] == 3'd5));
{{end}}
    wire [15:0] given =
        field[2:0] == 3'd0 ? {{"{"}}{{less 16 .ModeBits}}'d0, mode} :
        field[2:0] == 3'd1 ? {forward[7], forward, 7'd0} :
        field[2:0] == 3'd2 ? {sideways[7], sideways, 7'd0} :
        field[2:0] == 3'd3 ? {turn[7], turn, 7'd0} :
        field[2:0] == 3'd4 ? {13'd0, speed} :
{{- if .Cautious}}
        field[2:0] == 3'd5 ? {15'd0, alarmed} :
{{- end}}
        {15'd0, lifted[leg]};

    // ---- Arithmetic ----

    // The multiplier takes a bit of the word in each clock. The last is its sign, and the product starts at a half.
    reg [3:0] place;
    reg signed [19:0] product;
    wire signed [19:0] term = word[place] ? {{"{{"}}2{accumulator[15]}}, accumulator, 2'd0} : 20'sd0;
    wire signed [19:0] partial = place == 4'd15 ? product - term : product + term;
    always @(posedge clk)
        if (stage == MULTIPLYING) begin
            place <= place + 1'b1;
            product <= partial >>> 1;
        end else begin
            place <= 0;
            product <= 20'sd32768;
        end

    wire [16:0] sum = {accumulator[15], accumulator} + (op == ADD ? {word[15], word} : ~{word[15], word}) + {16'd0, op != ADD};
    wire below = sum[16];  // the accumulator is less than the word
    always @(posedge clk)
        if (rst) accumulator <= 0;
        else if (stage == ROUNDED) accumulator <= product[15:0];
        else if (executes)
            case (op)
                LOAD, FETCH: accumulator <= word;
                ADD, SUBTRACT: accumulator <= sum[15:0];
                AND: accumulator <= accumulator & word;
                MIN: if (!below) accumulator <= word;
                MAX: if (below) accumulator <= word;
                DOUBLE: accumulator <= accumulator << 1;
                INPUT: accumulator <= given;
                default: ;
            endcase

    // ---- Sequence ----

    wire last_leg = leg == {{.LegBits}}'d{{less $p.Legs 1}};
    wire jumps = op == JUMP_UNLESS && accumulator <= 16'sd0 || op == NEXT_LEG && !last_leg || op == WAIT;
    always @(posedge clk)
        if (rst) begin
            stage <= READ_CODE;
            counter <= 0;
            leg <= 0;
        end else
            case (stage)
                READ_CODE: stage <= READ_DATA;
                READ_DATA: stage <= EXECUTE;
                EXECUTE: begin
                    stage <= op == MULTIPLY ? MULTIPLYING : op == WAIT ? WAITING : READ_CODE;
                    counter <= jumps ? field{{bits .CodeBits}} : counter + 1'b1;
                    if (op == NEXT_LEG) leg <= last_leg ? {{.LegBits}}'d0 : leg + 1'b1;
                end
                MULTIPLYING: if (place == 4'd15) stage <= ROUNDED;
                ROUNDED: stage <= READ_CODE;
                default: if (frame) stage <= READ_CODE;
            endcase

    // ---- Widths ----

    wire sends = executes && op == OUTPUT;
{{- range $i, $_ := .Servos}}

    reg [11:0] held{{$i}};
    assign {{.Port}} = held{{$i}};
    always @(posedge clk)
        if (rst) held{{$i}} <= 12'd{{.Start}};
        else if (sends && leg == {{$.LegBits}}'d{{.Leg}} && field[1:0] == 2'd{{.Joint}}) held{{$i}} <= accumulator[11:0];
{{- end}}

    // ---- The program: an operation, whether its address is by leg, and the address ----

    initial begin
{{- range .Listing}}
        {{.}}
{{- end}}
    end

    // ---- Its constants, tables and variables ----

    initial begin
{{- range .Memory}}
        {{.}}
{{- end}}
    end

endmodule

{{template "postamble"}}
