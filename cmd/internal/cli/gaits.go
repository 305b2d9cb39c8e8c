package cli

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/ashinami/diag"
	"example.com/ashinami/gait"
	"example.com/ashinami/report/terminal"
	"example.com/ashinami/robot"
)

func gaitsCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "gaits [hexapod|quadruped|LEGS]",
		Short:   "List the library of gaits, or print a starter spec for a body",
		Example: "  ashinami gaits\n  ashinami gaits quadruped",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				listGaits(cmd.OutOrStdout())
				return nil
			}
			legs, notNumber := strconv.Atoi(args[0])
			name := fmt.Sprint("legs_", legs)
			if notNumber != nil {
				bodies := []string{"quadruped", "hexapod"}
				i, err := diag.Choose("body", args[0], bodies)
				if err != nil {
					return fmt.Errorf("%w, or a number of legs", err)
				}
				name, legs = bodies[i], 4+2*i
			}
			if legs < 2 || legs > gait.MaxOutputs || legs%2 == 1 {
				return fmt.Errorf("a body has an even number of legs from 2 to %d, not %d", gait.MaxOutputs, legs)
			}
			printStarter(cmd.OutOrStdout(), name, legs)
			return nil
		},
	}
}

func listGaits(out io.Writer) {
	rows := [][]string{{"gait", "legs", "duty", ""}}
	for _, s := range gait.Library {
		legs, _ := gait.Places(gait.LegNames(cmp.Or(s.Legs, 8)))
		timing, _ := s.Timing(legs, 0)
		count := "any"
		if s.Legs > 0 {
			count = fmt.Sprint(s.Legs)
		}
		rows = append(rows, []string{s.Name, count, fmt.Sprintf("%.2f", timing.Duties[0]), s.Summary})
	}
	terminal.Table(out, "", rows)
	fmt.Fprintln(out, "\nAny gait can also run backward. For a spec to start from: ashinami gaits hexapod > robot.yaml")
}

func printStarter(out io.Writer, name string, legs int) {
	names := gait.LegNames(legs)
	fmt.Fprintf(out, "# Keep the gaits that you want, and then run: ashinami design FILE -o DIR\nname: %s\nlegs: [%s]\ngaits:\n", name, strings.Join(names, ", "))
	for _, s := range gait.Library {
		if s.Legs == legs || s.Legs == 0 && (s.Name != gait.Metachronal || legs != 4 && legs != 6) {
			fmt.Fprintf(out, "  %s: {library: %[1]s}  # %s\n", s.Name, s.Summary)
			if s.Name == gait.Metachronal {
				fmt.Fprintf(out, "  backward: {library: %s, direction: backward}\n", s.Name)
			}
		}
	}
	fmt.Fprintf(out, "# never_together: [[%s, %s]]\n# limits: {max_hidden: 2, recover_within: 3}\n", names[0], names[1])
	if legs <= robot.MaxLegs {
		printRobot(out, names)
	}
}

// printRobot starts a robot section, with the legs in two rows.
func printRobot(out io.Writer, legs []string) {
	places, _ := gait.Places(legs) // they are the usual names
	var hips []string
	for i, place := range places {
		x, side := 120*place.Row-60*(len(legs)/2-1), 1
		if place.Right {
			side = -1
		}
		hips = append(hips, fmt.Sprintf("%s: [%d, %d, %d]", legs[i], x, 50*side, 90*side))
	}
	fmt.Fprintf(out, `robot:
  servos: {}  # two a leg; set min, max and trim here
  # With your robot's measurements, in millimetres and degrees, its feet follow exact paths:
  # body:
  #   joints: 3
  #   hips: {%s}
  #   coxa: 30
  #   femur: 60
  #   tibia: 80
  #   stride: 40
  #   lift: 25
`, strings.Join(hips, ", "))
}
