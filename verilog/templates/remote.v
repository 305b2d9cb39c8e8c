{{- define "remote"}}

    // ---- Time for the servos and the serial line ----
{{if eq .Microsecond.Add 1}}{{template "strobe" list "microsecond" .Microsecond.Modulus}}
{{- else}}{{$w := width (plus .Microsecond.Modulus .Microsecond.Add)}}{{$gap := less .Microsecond.Modulus .Microsecond.Add}}
    reg {{bits $w}} microsecond_phase;
    wire microsecond = microsecond_phase >= {{$w}}'d{{$gap}};
    always @(posedge clk) microsecond_phase <= rst ? {{$w}}'d0 : microsecond ? microsecond_phase - {{$w}}'d{{$gap}} : microsecond_phase + {{$w}}'d{{.Microsecond.Add}};
{{- end}}

    // This counts the microseconds of a frame from 1. The next widths are worked out once the longest pulse is over.
    reg [14:0] elapsed;
    wire frame_ends = microsecond && elapsed == 15'd20000;
    wire frame = microsecond && elapsed == 15'd{{.Compute}};
    always @(posedge clk)
        if (rst) elapsed <= 15'd20000;
        else if (frame_ends) elapsed <= 15'd1;
        else if (microsecond) elapsed <= elapsed + 1'b1;
{{- if .Pinout.Serial}}

    // ---- Keys: 9,600 baud, 8N1. Each bit is read at its middle, and a key needs its start and stop bits ----

    reg [1:0] rx_sync;
    reg [6:0] bit_time;
    reg [3:0] bits_left;
    reg [7:0] key;
    wire line = rx_sync[1];
    wire samples = microsecond && bits_left != 0 && bit_time == 7'd103;
    wire key_arrives = samples && bits_left == 4'd1 && line;
    always @(posedge clk) begin
        rx_sync <= rst ? 2'b11 : {rx_sync[0], rx};
        if (rst) begin
            {bits_left, bit_time, key} <= 0;
        end else if (bits_left == 0) begin
            bit_time <= 7'd52;
            if (!line) bits_left <= 4'd10;
        end else if (samples) begin
            bit_time <= 0;
            bits_left <= bits_left == 4'd10 && line ? 4'd0 : bits_left - 1'b1;
            key <= {line, key[7:1]};
        end else if (microsecond) bit_time <= bit_time + 1'b1;
    end
{{- end}}

    // ---- The command. One button takes the next mode. The other starts a robot that stands, and then takes it
    // to its highest speed, its lowest, and a stop ----

    reg {{bits .ModeBits}} mode;
    reg [7:0] forward, sideways, turn;
    reg [2:0] speed;
    wire commanded = {forward, sideways, turn} != 0;
    always @(posedge clk)
        if (rst) begin
            {mode, forward, sideways, turn} <= 0;
            speed <= 3'd{{.UsualSpeed}};
        end else if (flips0 && !is_next_gait) begin
            mode <= mode == {{.ModeBits}}'d{{less .Modes 1}} ? {{.ModeBits}}'d0 : mode + 1'b1;
        end else if (flips1 && !is_next_speed) begin
            if (!commanded) {forward, speed} <= {8'd{{.Full}}, 3'd{{.UsualSpeed}}};
            else if (speed == 3'd{{.TopSpeed}}) speed <= 0;
            else if (speed != 0) speed <= 3'd{{.TopSpeed}};
            else {forward, sideways, turn, speed} <= {24'd0, 3'd{{.UsualSpeed}}};
{{- if .Pinout.Serial}}
        end else if (key_arrives) begin
            case (key)
{{- range .Keys}}
                {{.}}
{{- end}}
                "+": if (speed != 3'd{{.TopSpeed}}) speed <= speed + 1'b1;
                "-": if (speed != 0) speed <= speed - 1'b1;
                default: ;
            endcase
{{- end}}
        end

    // ---- Walking ----

    wire {{bits .Outputs}} out;
    wire unused_out = &out;
{{- if .Lights "led_step"}}
    wire blink = commanded && out[0];
{{- end}}
{{- range .Widths}}
    wire [11:0] {{.}};
{{- end}}
{{- $cautious := "unused_cautious"}}{{if .Lights "led_caution"}}{{$cautious = "cautious"}}{{end}}
{{- if .Learner}}
    wire {{$cautious}};
{{- end}}
    {{.Controller.Name}}_{{if .Learner}}walker{{else}}robot{{end}} walker (
        .clk(clk), .rst(rst), .frame(frame), .mode(mode), .forward(forward), .sideways(sideways), .turn(turn), .speed(speed),
{{- if .Learner}}
        .tick(tick), .cue(cs), .hazard(is_hazard), .cautious({{$cautious}}),
{{- end}}
{{- range .Widths}}
        .{{.}}({{.}}),
{{- end}}
        .out(out));

    // ---- Servos: a pulse at the start of each frame ----

    reg {{bits (len .Widths)}} pulses;
    always @(posedge clk)
        if (rst) pulses <= 0;
        else if (frame_ends) pulses <= ~{{len .Widths}}'d0;
        else if (microsecond) begin
{{- range $i, $_ := .Widths}}
            if (elapsed[11:0] == {{.}}) pulses[{{$i}}] <= 1'b0;
{{- end}}
        end
{{- end}}
