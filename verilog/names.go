package verilog

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/ashinami/internal/identifier"
)

// keywords are those of IEEE 1364-2005 and 1800-2017, and the few more that Icarus reserves.
const keywords = `accept_on alias always always_comb always_ff always_latch and assert assign assume automatic before
begin bind bins binsof bit bool break buf bufif0 bufif1 byte case casex casez cell chandle checker class clocking cmos
config const constraint context continue cover covergroup coverpoint cross deassign default defparam design disable
dist do edge else end endcase endchecker endclass endclocking endconfig endfunction endgenerate endgroup endinterface
endmodule endpackage endprimitive endprogram endproperty endsequence endspecify endtable endtask enum event eventually
expect export extends extern final first_match for force foreach forever fork forkjoin function generate genvar global
highz0 highz1 if iff ifnone ignore_bins illegal_bins implements implies import incdir include initial inout input
inside instance int integer interconnect interface intersect join join_any join_none large let liblist library local
localparam logic longint macromodule matches medium modport module nand negedge nettype new nexttime nmos nor
noshowcancelled not notif0 notif1 null or output package packed parameter pmos posedge primitive priority program
property protected pull0 pull1 pulldown pullup pulsestyle_ondetect pulsestyle_onevent pure rand randc randcase
randsequence rcmos real realtime ref reg reject_on release repeat restrict return rnmos rpmos rtran rtranif0 rtranif1
s_always s_eventually s_nexttime s_until s_until_with scalared sequence shortint shortreal showcancelled signed small
soft solve specify specparam static string strong strong0 strong1 struct super supply0 supply1 sync_accept_on
sync_reject_on table tagged task this throughout time timeprecision timeunit tran tranif0 tranif1 tri tri0 tri1 triand
trior trireg type typedef union unique unique0 unsigned until until_with untyped use uwire var vectored virtual void
wait wait_order wand weak weak0 weak1 while wildcard wire with within wone wor wreal xnor xor`

// escape lets a keyword serve as a name.
func escape(name string) string {
	if slices.Contains(strings.Fields(keywords), name) {
		return `\` + name + " "
	}
	return name
}

// moduleName keeps a name that is an identifier, and otherwise makes one from it. Verilator does not allow a signal
// to share its module's name, so the fixed names inside the module are avoided.
func moduleName(name, fallback string, inside ...string) string {
	name = identifier.Word(name)
	number, hasPrefix := strings.CutPrefix(name, "part_")
	isPart := hasPrefix && strings.Trim(number, "0123456789") == ""
	switch {
	case name == "":
		return fallback
	case unicode.IsDigit(rune(name[0])):
		return fallback + "_" + name
	case name == "clk" || isPart || slices.Contains(inside, name):
		return name + "_" + fallback
	}
	return name
}

// signalNames returns a distinct identifier for each text. The prefix keeps them clear of keywords.
func signalNames(module, prefix string, texts []string) []string {
	prefixed := make([]string, len(texts))
	for i, text := range texts {
		prefixed[i] = prefix + text
	}
	return identifier.Distinct(prefixed, prefix, func(name string) bool { return strings.HasSuffix(module, name) })
}

// commentText quotes a user's text unless it is a plain word, so that it cannot end a comment. Tools read directives
// at the start of a comment, so no template puts it there.
func commentText(text string) string {
	if identifier.Valid(text) {
		return text
	}
	return strconv.Quote(text)
}
