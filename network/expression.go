package network

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/ashinami/diag"
)

// MaxNesting is the deepest that brackets may nest in a rule.
const MaxNesting = 100_000

// ruleParser reads the rules of one network, by recursive descent.
type ruleParser struct {
	numbers map[string]int
	// unknown numbers a name that is not yet a neuron's.
	unknown func(name string) (int, error)
	// countRepeats lets a count have an argument twice, and counts it twice.
	countRepeats bool

	text         string
	token        string // "" at the end
	start, after int    // of the token
}

// ruleError is a fault at a byte of a rule.
type ruleError struct {
	offset int
	error
}

func (p *ruleParser) parse(text string) (Formula, *ruleError) {
	p.text = text
	if strings.Count(text, "(") > MaxNesting && p.tooDeep() {
		return Formula{}, &ruleError{p.start, fmt.Errorf("the rule nests deeper than %d; split it over more nodes", MaxNesting)}
	}
	p.after = 0
	p.next()
	f, err := p.chain(false)
	if err == nil && p.token != "" {
		err = p.unexpected("& or |")
	}
	if err != nil {
		return Formula{}, &ruleError{p.start, err}
	}
	return f, nil
}

// tooDeep reports whether brackets nest beyond MaxNesting, and leaves the first such bracket as the token. It only
// scans, where parsing would grow the stack.
func (p *ruleParser) tooDeep() bool {
	p.after = 0
	for depth := 0; depth <= MaxNesting; {
		p.next()
		switch p.token {
		case "":
			return false
		case "(":
			depth++
		case ")":
			depth--
		}
	}
	return true
}

func inName(r rune) bool {
	return !unicode.IsSpace(r) && !strings.ContainsRune(`&|!~(),;#"^<>[]{}=*¬∧∨`, r)
}

// nameLength returns the bytes of the name that a text starts with. A semicolon is part of it before a digit.
func nameLength(text string) int {
	rest := strings.TrimLeftFunc(text, inName)
	for len(rest) < len(text) && len(rest) > 1 && rest[0] == ';' && '0' <= rest[1] && rest[1] <= '9' {
		rest = strings.TrimLeftFunc(rest[1:], inName)
	}
	return len(text) - len(rest)
}

func (p *ruleParser) next() {
	rest := strings.TrimLeftFunc(p.text[p.after:], unicode.IsSpace)
	size := nameLength(rest)
	if size == 0 {
		_, size = utf8.DecodeRuneInString(rest)
		if quoted, err := strconv.QuotedPrefix(rest); err == nil {
			size = len(quoted)
		} else if strings.HasPrefix(rest, "&&") || strings.HasPrefix(rest, "||") {
			size = 2
		}
	}
	p.start = len(p.text) - len(rest)
	p.token = rest[:size]
	p.after = p.start + size
}

// take consumes the token if it is one of the spellings. A neuron's name is never taken for a keyword.
func (p *ruleParser) take(spellings ...string) bool {
	for _, spelling := range spellings {
		if strings.EqualFold(p.token, spelling) {
			if _, isNeuron := p.numbers[p.token]; !isNeuron {
				p.next()
				return true
			}
		}
	}
	return false
}

// followedBy reports whether a text comes next after the token.
func (p *ruleParser) followedBy(text string) bool {
	return strings.HasPrefix(strings.TrimLeftFunc(p.text[p.after:], unicode.IsSpace), text)
}

func (p *ruleParser) unexpected(wanted string) error {
	switch p.token {
	case "":
		return fmt.Errorf("the rule ends where it needs %s; complete it", wanted)
	case "[":
		return errors.New("time delays are not supported; give each delay a node of its own")
	}
	return fmt.Errorf("found %s where the rule needs %s; rules use &, |, ! and brackets", diag.Quote(p.token), wanted)
}

// takeOperator consumes the token if it spells AND or, unless isAnd, OR.
func (p *ruleParser) takeOperator(isAnd bool) bool {
	if isAnd {
		return p.take("&", "&&", "and", "∧")
	}
	return p.take("|", "||", "or", "∨")
}

// isChain reports whether a formula is an AND or, unless isAnd, an OR, of several arguments.
func isChain(f *Formula, isAnd bool) bool {
	if f.Op != AtLeast || len(f.Args) < 2 {
		return false
	}
	if isAnd {
		return f.N == len(f.Args)
	}
	return f.N == 1
}

// chain reads an OR of ANDs, or an AND of terms.
func (p *ruleParser) chain(isAnd bool) (Formula, error) {
	var args []Formula
	for {
		var arg Formula
		var err error
		if isAnd {
			arg, err = p.term()
		} else {
			arg, err = p.chain(true)
		}
		if err != nil {
			return arg, err
		}
		// Exporters write ((a & b) & c), which is flattened to a & b & c.
		if args == nil && isChain(&arg, isAnd) {
			args = arg.Args
		} else {
			args = append(args, arg)
		}
		if !p.takeOperator(isAnd) {
			break
		}
	}
	switch {
	case len(args) == 1:
		return args[0], nil
	case isAnd:
		return Formula{AtLeast, len(args), args}, nil
	}
	return Formula{AtLeast, 1, args}, nil
}

func (p *ruleParser) term() (Formula, error) {
	negated := false
	for p.take("!", "~", "not", "¬") {
		negated = !negated
	}
	f, err := p.operand()
	if negated {
		f = f.Not()
	}
	return f, err
}

func (p *ruleParser) operand() (f Formula, err error) {
	name := p.token
	first, _ := utf8.DecodeRuneInString(name)
	switch {
	case p.take("("):
		f, err = p.chain(false)
		if err == nil && !p.take(")") {
			err = p.unexpected("a closing bracket")
		}
		return f, err
	case name == "" || !inName(first) && (first != '"' || len(name) == 1):
		return f, p.unexpected("a name")
	case p.followedBy("(") && slices.Contains(functions, strings.ToLower(name)):
		return p.call(strings.ToLower(name))
	case p.take("1", "true"):
		return Constant(true), nil
	case p.take("0", "false"):
		return Constant(false), nil
	case first == '"':
		name, _ = strconv.Unquote(name)
	}
	number, known := p.numbers[name]
	if !known {
		number, err = p.unknown(name)
		if err != nil {
			return f, err
		}
	}
	p.next()
	return Formula{Op: Neuron, N: number}, nil
}

// functions are BoolNet's. Those that start with sum end with a count.
var functions = []string{"all", "any", "maj", "sumgt", "sumlt", "sumis"}

func (p *ruleParser) call(function string) (f Formula, err error) {
	p.next() // past the name
	p.next() // and the bracket
	needsCount := strings.HasPrefix(function, "sum")
	for {
		count, err := strconv.ParseInt(p.token, 10, 32)
		if needsCount && err == nil && p.followedBy(")") {
			f.N = int(count)
			needsCount = false
			p.next()
			break
		}
		arg, err := p.chain(false)
		if err != nil {
			return f, err
		}
		f.Args = append(f.Args, arg)
		if !p.take(",") {
			break
		}
	}
	if function != "all" && function != "any" && !p.countRepeats && hasRepeat(f.Args) {
		return f, fmt.Errorf("%s has an argument twice, which BoolNet counts once and arithmetic twice; remove one, or use &, | and ! instead", function)
	}
	if needsCount {
		return f, p.unexpected("a comma and a count")
	}
	if !p.take(")") {
		return f, p.unexpected("a closing bracket")
	}
	switch function {
	case "all":
		f.N = len(f.Args)
	case "any":
		f.N = 1
	case "maj":
		f.N = len(f.Args)/2 + 1
	case "sumgt":
		f.N++
	case "sumlt":
		f = f.Not()
	case "sumis":
		f.Op = Exactly
	}
	return f, nil
}
