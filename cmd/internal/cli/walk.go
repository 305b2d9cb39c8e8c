package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"example.com/ashinami/eda"
	"example.com/ashinami/project"
	"example.com/ashinami/report/terminal"
	"example.com/ashinami/robot"
	"example.com/ashinami/walk"
)

// secondsAfterKeys is long enough for a hobby robot to come to rest.
const secondsAfterKeys = 5

func walkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "walk DIR",
		Short: "Say how the robot in a folder walks, by kinematics or in physics",
		Example: `  ashinami design examples/hexapod-18.yaml -o out/rover
  ashinami walk out/rover
  ashinami walk out/rover --keys "0:1w 4:a 6:_" --physics`,
		Args: arguments(1),
	}
	text := cmd.Flags().String("keys", "", "press these `KEYS` at so many seconds, with _ for a space (default: try each gait)")
	seconds := cmd.Flags().Float64("seconds", 0, fmt.Sprintf("end after `N` seconds (default: %d after the last keys)", secondsAfterKeys))
	physics := cmd.Flags().Bool("physics", false, "simulate it in MuJoCo, and add tilt, torque and falls")
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	asCSV := cmd.Flags().Bool("csv", false, "with --keys, print the body's place and every pulse in each frame")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	timeout := timeoutFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		driven := cmd.Flags().Changed("keys")
		if !driven && (*asCSV || cmd.Flags().Changed("seconds")) {
			return usageError(cmd, errors.New("--csv and --seconds go with --keys"))
		}
		c, err := project.OpenRobot(cmd.Context(), args[0], waiting(cmd, args[0]))
		if err != nil {
			return err
		}
		method := walk.Kinematics
		if *physics {
			method = walk.Physics
		}
		ctx, cancel := eda.WithTimeout(cmd.Context(), *timeout)
		defer cancel()
		out := cmd.OutOrStdout()
		if !driven {
			gaits, err := c.Survey(ctx, method)
			if err != nil {
				return err
			}
			if !*asJSON {
				terminal.Survey(out, c, method, gaits)
			} else if err := printJSON(out, map[string]any{"gaits": gaits}); err != nil {
				return err
			}
			return checkUpright(slices.ContainsFunc(gaits, func(g walk.Performance) bool { return g.Walking.Fell || g.Turning.Fell }))
		}

		keys, err := c.ParseKeys(*text)
		if err != nil {
			return fmt.Errorf("--keys: %w", err)
		}
		last := keys[len(keys)-1].Time
		if !cmd.Flags().Changed("seconds") {
			*seconds = last + secondsAfterKeys
		} else if !(*seconds >= last+2*robot.FrameTime && *seconds <= walk.MaxSeconds) {
			return usageError(cmd, fmt.Errorf("--seconds is after the last keys, at %v, and at most %d", last, walk.MaxSeconds))
		}
		trip, err := c.Drive(ctx, method, keys, *seconds)
		switch {
		case err != nil:
			return err
		case *asJSON:
			err = printJSON(out, trip)
		case *asCSV:
			err = c.WriteCSV(out, trip)
		default:
			terminal.Trip(out, c, method, trip)
		}
		if err != nil {
			return err
		}
		return checkUpright(slices.ContainsFunc(trip.Stretches, func(s walk.Stretch) bool { return s.Fell }))
	}
	return cmd
}

func checkUpright(fell bool) error {
	if fell {
		return failedCheck{errors.New("the robot fell; slow it down, or use a gait that keeps more feet on the ground")}
	}
	return nil
}
